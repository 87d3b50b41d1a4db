title: Fireworks
subtitle: Build five rockets together, without seeing your own cards.
traits:
  colour: {red: {color: red}, yellow: {color: yellow}, green: {color: green}, purple: {color: purple}, blue: {color: blue}}
  height: {1: {copies: 3}, 2: {copies: 2}, 3: {copies: 2}, 4: {copies: 2}, 5: {copies: 1}}
cards:
  "{colour}-{height}": {for_each: [colour, height], title: "{colour} {height}", corner: "{height}"}
rules:
  players: {min: 2, max: 5}
  cooperative: yes
  seconds_per_turn: 20
  goal: Build a rocket of each colour, in order of height from 1 to 5. Each card that fits scores 1. You may tell each other about your cards only by giving hints.
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: others}
    rocket: {per: colour, seen_by: everyone}
    discard: {seen_by: everyone, title: discard pile}
  counters:
    hints: {start: 8, min: 0, max: 8}
    lives: {start: 3, min: 0}
    score: {}
  setup:
    - shuffle: deck
    - {if: count(players) <= 3, then: {deal: 5}, else: {deal: 4}}
  rounds:
    phases:
      play: {turns: {run: your_move}, until: count(deck) == 0}
      last_turns: {turns: {run: your_move}, each: 1, first: current.next}
  routines:
    your_move:
      one_of:
        launch:
          - {choose: card, among: me.hand, blind: yes}
          - turn_up: card
          - if: card.height == count(rocket[card.colour]) + 1
            then:
              - {move: card, to: "rocket[card.colour]"}
              - add: {score: 1}
              - {if: card.height == 5, then: {add: {hints: 1}}}
            else: [{discard: card}, {add: {lives: -1}}]
          - draw: 1
        discard:
          - require: hints < 8
          - {choose: card, among: me.hand, blind: yes}
          - discard: card
          - add: {hints: 1}
          - draw: 1
        hint_a_colour:
          - require: hints > 0
          - {choose: friend, among: teammates}
          - {choose: named_colour, among: every(colour), where: "any(friend.hand, it.colour == named_colour)"}
          - {reveal: friend.hand, only: it.colour == named_colour, to: friend}
          - add: {hints: -1}
        hint_a_height:
          - require: hints > 0
          - {choose: friend, among: teammates}
          - {choose: named_height, among: every(height), where: "any(friend.hand, it.height == named_height)"}
          - {reveal: friend.hand, only: it.height == named_height, to: friend}
          - add: {hints: -1}
  lose: lives == 0
  end: score == 25
  ranking: {most: score}
