format: 1
extends: standard-pack
title: Crazy Eights
subtitle: Match the suit, match the rank, or go wild.
ages: 6+
credits: >-
  A traditional game, in our own words. The details follow the version in OpenSpiel, a collection of
  games for research.

numbers:
  most_draws: 5

fields:
  penalty: {type: number, title: Penalty points}

traits:
  rank:
    2: {penalty: 2}
    3: {penalty: 3}
    4: {penalty: 4}
    5: {penalty: 5}
    6: {penalty: 6}
    7: {penalty: 7}
    8: {penalty: 50}
    9: {penalty: 9}
    10: {penalty: 10}
    jack: {penalty: 10}
    queen: {penalty: 10}
    king: {penalty: 10}
    ace: {penalty: 10}

rules:
  players: {min: 2, max: 5}
  seconds_per_turn: 6
  goal: Be the first to get rid of all your cards.

  piles:
    deck: {seen_by: nobody, text: "Face down, in the middle. It is never refilled."}
    discard: {seen_by: everyone, title: discard pile, text: "Face up, beside the deck."}
    hand: {per: player, seen_by: owner, text: Keep it secret.}

  counters:
    called:
      holds: suit
      title: suit to follow
      text: The suit of the top discard or, after an eight, the suit that was named.
    draws: {text: ""}
    passes: {text: ""}

  setup:
    - shuffle: deck
    - deal: 7 if count(players) == 2 else 5
      text: Deal 5 cards to each player, or 7 if there are only two of you.
    - {draw: 1, to: discard, text: Turn the top card of the deck face up to start the discard pile.}
    - while: top(discard).rank == 8
      do:
        - {move: discard, to: deck}
        - shuffle: deck
        - {draw: 1, to: discard}
      text: If it is an eight, shuffle it back in and turn up another.
    - {set: {called: top(discard).suit}, text: ""}

  turn:
    - {set: {draws: 0}, text: ""}
    - while: true
      do:
        one_of:
          play:
            title: Play a card
            text: >-
              Play a card of the suit to follow, or of the same rank as the top discard. An eight
              goes on anything, and you then name the suit to follow. Your turn ends.
            do:
              - play: me.hand
                where: it.suit == called or it.rank == top(discard).rank or it.rank == 8
                to: discard
                name: laid
              - set: {called: laid.suit, passes: 0}
              - if: laid.rank == 8 and count(me.hand) > 0
                then:
                  - {choose: named, among: every(suit)}
                  - set: {called: named}
              - end_turn
          draw:
            title: Draw a card
            text: You may draw even if you could play, up to {most_draws} cards in one turn.
            do:
              - require: draws < most_draws and can_draw(deck)
              - draw: 1
              - add: {draws: 1}
          pass:
            title: Pass
            text: You may end your turn once you have drawn {most_draws} cards, or the deck is empty.
            do:
              - require: draws == most_draws or not can_draw(deck)
              - set: {passes: 0 if can_draw(deck) else passes + 1}
              - end_turn

  end:
    when: count(me.hand) == 0 or passes > count(players)
    text: >-
      The game ends when a player has no cards left. It also ends when the deck is empty and nobody
      plays a card any more: count the passes in a row, and stop when there is one more pass than
      there are players.
  ranking:
    - fewest: sum(me.hand, it.penalty)
      text: >-
        The fewest penalty points in hand wins. An eight is {8-of-spades.penalty} points, a court
        card or an ace is {king-of-spades.penalty}, and any other card is its number. A tie is
        shared.
