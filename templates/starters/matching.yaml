# A game of finding pairs. Change anything here, save the file, and run `deckgen build` on this
# folder. A line that starts with # is a note. Indent with spaces, never with tabs.
title: Matching game
subtitle: Match each animal with its young.
language: en
color: green
ages: 5+

# Two cards match if they have the same `pair`. To add a pair, list it here and write its two cards.
traits:
  pair: [frog, butterfly, horse, swan, kangaroo, goat]

# A kind gives its look to all of its cards.
kinds:
  adult: {title: Animal, color: green, symbol: paw-print}
  young: {title: Young, color: orange, symbol: baby}

# Each card starts with an id: a name of your choice with no spaces, which is not printed.
# For a picture, put its file in this folder and add `image: frog.png`.
cards:
  adult-frog: {kind: adult, pair: frog, title: Frog}
  tadpole: {kind: young, pair: frog, title: Tadpole}
  adult-butterfly: {kind: adult, pair: butterfly, title: Butterfly}
  caterpillar: {kind: young, pair: butterfly, title: Caterpillar}
  adult-horse: {kind: adult, pair: horse, title: Horse}
  foal: {kind: young, pair: horse, title: Foal}
  adult-swan: {kind: adult, pair: swan, title: Swan}
  cygnet: {kind: young, pair: swan, title: Cygnet}
  adult-kangaroo: {kind: adult, pair: kangaroo, title: Kangaroo}
  joey: {kind: young, pair: kangaroo, title: Joey}
  adult-goat: {kind: adult, pair: goat, title: Goat}
  kid: {kind: young, pair: goat, title: Kid}

# The rules work for any pairs. deckgen plays them to check that the game ends, and writes the
# booklet from them. A `text` gives the booklet your own words for a step.
rules:
  players: {min: 2, max: 4}
  seconds_per_turn: 10
  goal: Find the most pairs.

  piles:
    deck: {seen_by: nobody, title: spread, text: "Face down, in the middle, with no card on another."}
    shown: {seen_by: everyone, title: turned cards, text: ""}
    won: {per: player, seen_by: everyone, title: pairs, text: Face up in front of you.}

  setup:
    - shuffle: deck
      text: Shuffle the cards, and spread them out face down.

  turn:
    # In the trial games nobody remembers where a card lies, so people will finish sooner.
    - {move: 1, from: deck, at_random: yes, to: shown, name: first, text: Turn over any card.}
    - {move: 1, from: deck, at_random: yes, to: shown, name: second, text: Turn over another.}
    - if: first.pair == second.pair
      then:
        - {move: shown, to: me.won}
        - next_turn: me
      else:
        - {move: shown, to: deck}
      text: If they match, keep them and take another turn. If not, turn them face down again.

  end:
    when: count(deck) == 0
    text: The game ends when every pair has been found.
  ranking:
    - {most: count(me.won), text: The player with the most pairs wins.}

  # No card says which pair it belongs to. deckgen would warn of that, unless told that it is meant.
  accept:
    unprinted-value: Players know which cards match. That is what they are practising.
