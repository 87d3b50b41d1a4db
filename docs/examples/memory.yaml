title: Memory
subtitle: Turn over two cards, and remember where they lie.
traits:
  animal:
    {ant: {text: 🐜}, bee: {text: 🐝}, cat: {text: 🐈}, dog: {text: 🐕}, duck: {text: 🦆}, fox: {text: 🦊},
     goat: {text: 🐐}, hen: {text: 🐔}, owl: {text: 🦉}, pig: {text: 🐖}, snail: {text: 🐌}, wolf: {text: 🐺}}
cards:
  "{animal}-card": {for_each: [animal], title: "{animal}", copies: 2}
rules:
  players: {min: 2, max: 4}
  seconds_per_turn: 10
  goal: Find more pairs of the same animal than anyone else.
  piles:
    deck: {seen_by: nobody}
    grid: {seen_by: nobody, layout: grid, columns: 6}
    won: {per: player, seen_by: everyone}
  setup: [{shuffle: deck}, {move: deck, to: grid}]
  turn:
    - {choose: first_card, among: grid, blind: yes}
    - turn_up: first_card
    - {choose: second_card, among: face_down(grid), blind: yes}
    - turn_up: second_card
    - if: first_card.animal == second_card.animal
      then:
        - {take: [first_card, second_card], to: me.won}
        - next_turn: me
      else: {turn_down: [first_card, second_card]}
  end: count(grid) == 0
  ranking: {most: count(me.won)}
