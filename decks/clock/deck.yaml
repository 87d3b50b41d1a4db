format: 1
extends: standard-pack
title: Clock
subtitle: Beat the four kings around the dial.
about: >-
  A patience for one, with no choices to make. It comes out exactly once in thirteen games, on
  average, which makes it a good experiment for a whole class.
ages: 5+
credits: A traditional game, in our own words.

rules:
  players: 1
  seconds_per_turn: 3
  goal: Turn every card face up before the last king stops you.

  piles:
    deck: {seen_by: nobody, text: ""}
    dial:
      per: rank
      seen_by: nobody
      title: face-down pile
      text: >-
        Twelve piles stand in a ring, like the hours of a clock: aces at one o'clock, jacks at
        eleven and queens at twelve. The kings' pile is in the centre.
    shown:
      per: rank
      seen_by: everyone
      title: face-up pile
      text: Beside each face-down pile, for the cards that belong to that hour.
    turned: {seen_by: everyone, title: table, text: ""}

  counters:
    hour: {holds: rank, text: ""}

  setup:
    - shuffle: deck
    - {deal: 4, to: dial, text: Deal 4 cards face down to each of the thirteen piles.}
    - {set: {hour: king}, text: Begin at the kings' pile.}

  turn:
    - draw: 1
      from: dial[hour]
      to: turned
      name: card
      text: Turn over the top card of the pile that you are at.
    - move: card
      to: shown[card.rank]
      text: Lay it face up at its own hour.
    - {set: {hour: card.rank}, text: Go on from the face-down pile at that hour.}

  win:
    when: all(every(rank), count(dial[it]) == 0)
    text: You win if every card is face up.
  end:
    when: count(dial[hour]) == 0
    text: You lose if the fourth king turns up while any card is still face down.
