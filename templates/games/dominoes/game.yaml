extends: two-columns
order: 2
title: Dominoes
about: Join the tiles end to end, until the chain closes
rows: {least: 2, most: 40, players: 4, each_player: 4, to_play: 6}
checks:
  - use: different
    with: {columns: [question, answer], across: yes, amounts: yes, so: the chain could close too soon}

make:
  tile:
    use: chain
    card:
      layout: domino
      panels: {answer: =previous.answer, question: =question}
      answers: =previous.number
      asks: =number

deck:
  color: "#0f766e"
  size: 90 x 46 mm
  back: {symbol: link}
  fields:
    answers: {type: number, title: answer, print: no}
    asks: {type: number, title: question, print: no}
  rules:
    players: {min: 2, max: =seats}
    seconds_per_turn: 15
    piles:
      deck: {seen_by: nobody, title: spare pile}
      hand: {per: player, seen_by: owner}
      chain: {seen_by: everyone}
    terms:
      fitting:
        given: card
        is: card.answers == top(chain).asks or card.asks == bottom(chain).answers
    setup:
      - shuffle: deck
      - {draw: 1, to: chain}
      - deal: count(deck) // count(players)
    turn:
      one_of:
        lay:
          - {choose: tile, among: me.hand, where: fitting(it)}
          - if: tile.answers == top(chain).asks
            then: {move: tile, to: chain}
            else: {move: tile, to: chain, under: yes}
      otherwise:
        if: can_draw(deck)
        then: {draw: 1}
    win: count(me.hand) == 0
    accept:
      unprinted-value: Players know which ends match. That is what they are practising.

sheet:
  goal: Be the first to add all your tiles to the chain.
  setup:
    - Shuffle the tiles, and put one face up in the middle.
    - Deal the same number to each player. Put any that are left face down in a spare pile.
    - Choose who starts. Turns pass to the left.
  play:
    - On your turn, add one of your tiles to either end of the chain. The two halves that touch must go together. One is white, and the other is shaded or has a thick frame.
    - If you cannot, take a spare tile if there is one. Then your turn is over.
  ending:
    - The first player with no tiles wins.
    - Then lay the other tiles together. If every match is right, the two ends of the chain match too.
  tip: Alone or with a partner, lay all the tiles face up and race to close the chain.

key:
  text: The matches are in the order of the chain. The last leads back to the first.
  of: tile
  columns: [=number, =question, =answer]
