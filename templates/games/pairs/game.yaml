extends: two-columns
order: 1
title: Pairs
about: Turn over two cards, and keep them if they match
rows: {most: 16, players: 4, each_player: 3, to_play: 4}
checks:
  - use: different
    with: {columns: [question, answer], across: yes, amounts: yes, so: a card would have two partners}

make:
  first:
    use: rows
    card: {layout: pair-first, title: =question, image: =question.picture, pair: =number}
  second:
    use: rows
    card: {layout: pair-second, title: =answer, image: =answer.picture, pair: =number}

deck:
  color: "#6d28a8"
  size: 60 x 60 mm
  back: {symbol: cards}
  fields:
    pair: {type: number, print: no}
  rules:
    players: {min: 2, max: =seats}
    seconds_per_turn: 12
    piles:
      deck: {seen_by: nobody}
      grid: {seen_by: nobody, layout: grid, columns: 6}
      pairs: {per: player, seen_by: everyone}
    setup: [{shuffle: deck}, {move: deck, to: grid}]
    turn:
      # Bots remember every card. Leaving the first to chance keeps them from playing perfectly.
      - {choose: first_card, among: grid, at_random: yes}
      - turn_up: first_card
      - {choose: second_card, among: face_down(grid), blind: yes}
      - turn_up: second_card
      - if: first_card.pair == second_card.pair
        then: {take: [first_card, second_card], to: me.pairs}
        else: {turn_down: [first_card, second_card]}
    end: count(grid) == 0
    ranking: {most: count(me.pairs)}
    accept:
      unprinted-value: Players know which cards match. That is what they are practising.

sheet:
  goal: Find the most pairs of cards that go together.
  setup:
    - Shuffle the cards, and lay them all face down in rows.
    - Choose who starts. Turns pass to the left.
  play:
    - On your turn, turn over two cards, so that everyone can see them. Read them aloud.
    - If they go together, keep them. One card of each pair has a circle, and the other has a diamond.
    - If they do not, turn them face down again in the same places. Try to remember them!
  ending: The game ends when every pair is taken. Whoever has the most pairs wins. A tie is shared.
  tip: For an easier game, leave the cards face up and match them together.
