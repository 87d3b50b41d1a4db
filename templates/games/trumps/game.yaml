order: 10
title: Trumps
about: Pick your card’s best figure, and beat the others
takes: name, then numbers
columns:
  name:
    headings: [name, title, nombre, nom, الاسم]
    pictured: yes
    prefers: words
  figures: {many: yes, most: 12, usual: 2, prefers: numbers}
rows: {least: 2, most: 40, players: 4, each_player: 6, to_play: 4}
checks:
  - use: different
    with: {columns: name, warn: yes, so: two cards have one name}
  - use: figures
    with:
      columns: figures
      lower:
        [lower wins, lowest wins, low wins, lower is better, less is better, fewer wins, ↓, ⬇, ▼,
         gana el menor, le plus bas gagne, الأقل يفوز]

make:
  card:
    use: compared
    with: {name: name}
    card:
      =: =ranks
      layout: trump
      title: =name
      image: =name.picture
      subtitle: =notes.1
      text: =notes.2
      panels: {figure: =figures}

deck:
  color: "#b91c1c"
  back: {symbol: trophy}
  numbers: {turns: 8}
  fields: =fields
  traits: {topic: =topics}
  rules:
    players: {min: 2, max: =seats}
    seconds_per_turn: 20
    piles:
      deck: {seen_by: nobody}
      stack: {per: player, seen_by: nobody, title: pile}
      hand: {per: player, seen_by: owner}
      shown: {per: player, seen_by: everyone, limit: 1, title: shown card}
    terms: {first_figure: top(every(topic))}
    counters:
      goes: {per: player, title: turns taken}
    setup:
      - shuffle: deck
      - {deal: count(deck) // count(players), to: stack}
    turn:
      - {draw: 1, from: me.stack}
      - {choose: figure, among: every(topic)}
      - {move: all, to: me.shown}
      - {as: opponents, do: {draw: 1, from: me.stack, to: me.shown}}
      - let: {winner: "leader(players, it.shown[figure])"}
      - for_each: each
        among: players
        do:
          if: winner == nobody
          then: {move: each.shown, to: each.stack, under: yes}
          else: {move: each.shown, to: winner.stack, under: yes}
      - add: {me.goes: 1}
    end: any(players, count(it.stack) == 0) or all(players, it.goes >= turns)
    ranking:
      - most: count(me.stack)
      # Good players mostly win their own turns, so equal piles are common.
      - most: peek(top(me.stack))[first_figure]
    accept:
      unprinted-value: Each field is the rank of a figure that the card prints.
      never-runs: A list may have no two figures that tie.

sheet:
  goal: Win the most cards, by picking figures that beat the others.
  setup:
    - Shuffle the cards, and deal the same number to each player, face down in a pile. Put any spare cards aside.
    - Choose who starts. Turns pass to the left.
  play:
    - On your turn, look at your top card. Pick one of its figures, and read it aloud.
    - Everyone shows their top card. The highest figure wins, unless its row has an arrow pointing down. Then the lowest wins.
    - The winner puts all those cards under their own pile. If there is a tie for best, everyone puts their own card under their pile.
  ending:
    - one: The game ends when someone has no cards, or when everyone has had {turns} turn.
      other: The game ends when someone has no cards, or when everyone has had {turns} turns.
      count: turns
    - Whoever has the most cards wins. Tied players show their top cards, and the best first figure wins.
