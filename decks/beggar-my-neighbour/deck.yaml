format: 1
extends: standard-pack
title: Beggar-my-neighbour
subtitle: Turn over your cards, and hope.
about: >-
  Nobody makes a choice in this game: the deal decides everything. Most deals are over in a few
  minutes, but some run for thousands of cards, and at least one never ends.
ages: 5+
credits: A traditional game, in our own words.

fields:
  demand: {type: number, title: Cards demanded}

traits:
  rank:
    jack: {demand: 1}
    queen: {demand: 2}
    king: {demand: 3}
    ace: {demand: 4}

rules:
  players: 2
  seconds_per_turn: 2
  goal: Win all the cards.

  piles:
    deck: {seen_by: nobody, text: ""}
    stack:
      per: player
      seen_by: nobody
      text: Your cards, face down. Never look at them or change their order.
    trick: {seen_by: everyone, text: "The cards played so far, face up in the middle."}

  counters:
    cards_played: {text: ""}
    tricks: {text: ""}
    debt: {per: player, text: The number of cards that you still have to pay.}

  setup:
    - shuffle: deck
    - move: 26
      from: deck
      to: seat(1).stack
      under: yes
      text: The first player takes the top half of the pack, 26 cards, as their stack.
    - {move: 26, from: deck, to: seat(2).stack, under: yes, text: The other player takes the rest.}

  turn:
    - draw: 1
      from: me.stack
      to: trick
      name: turned
      text: Turn your top card face up onto the trick.
    - {add: {cards_played: 1}, text: ""}
    - if: turned.demand > 0
      then:
        set: {me.debt: 0, me.left.debt: turned.demand}
      text: >-
        A court card or an ace makes a demand: your opponent must pay {jack-of-spades.demand} card
        for a jack, {queen-of-spades.demand} for a queen, {king-of-spades.demand} for a king and
        {ace-of-spades.demand} for an ace. It also cancels anything that you still owed.
    - if: me.debt > 0
      then:
        - add: {me.debt: -1}
        - if: me.debt > 0 and count(me.stack) > 0
          then: {next_turn: me}
          else: {as: me.left, do: {run: collect}}
      else:
        if: count(me.left.stack) == 0
        then: {run: collect}
      text: >-
        While you owe cards, keep turning them over. If you pay in full without making a demand of
        your own, your opponent wins the trick. A player who must play and has no card loses the
        trick. Otherwise, it is your opponent's turn.

  routines:
    collect:
      title: Winning a trick
      text: Turn the trick face down, put it under your stack without shuffling, and play next.
      do:
        - {move: trick, to: me.stack, under: yes}
        - add: {tricks: 1}
        - set: {me.left.debt: 0}
        - next_turn: me

  end:
    when: count(trick) == 0 and any(players, count(it.stack) == 0)
    text: The game ends when a trick leaves a player with no cards.
  ranking:
    - {most: count(me.stack), text: The player with all the cards wins.}
