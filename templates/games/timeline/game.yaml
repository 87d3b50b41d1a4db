order: 9
title: Timeline
about: Put each card in its place, then turn it over to check
takes: event, year or other number
columns:
  event:
    title: Event
    headings: [event, suceso, acontecimiento, évènement, ereignis, الحدث]
    pictured: yes
  when:
    title: Answer
    headings: [year, date, when, año, fecha, année, jahr, datum, السنة, التاريخ]
    prefers: numbers
  why:
    optional: yes
    headings: [explanation, details, fact, explicación, explication]
rows: {least: 2, most: 48, spread: yes, players: 4, each_player: 3, to_play: 3}
checks:
  - use: different
    with: {columns: event, so: its card would belong in two places}
  - use: order
    with: {column: when}
words:
  attempt: Say where your top card belongs in the line.

make:
  event:
    use: rows
    card:
      layout: event
      title: =event
      subtitle: =when.heading
      image: =event.picture
      position: =rank
      back: {layout: event-back, flash: yes, title: =when, subtitle: =when.heading, text: =event, flavor: =why}

deck:
  color: "#b45309"
  fields:
    position: {type: number, print: no}
  rules:
    players: {min: 2, max: =seats}
    seconds_per_turn: 30
    piles:
      deck: {seen_by: everyone}
      cards: {per: player, seen_by: everyone}
      line: {seen_by: everyone, layout: row, side: back}
      mistakes: {per: player, seen_by: everyone, side: back}
    setup:
      - shuffle: deck
      - {draw: 1, to: line}
      - {deal: count(deck) // count(players), to: cards}
    turn:
      attempt: =words.attempt
      chance: 60%
      then: {insert: top(me.cards), into: line, by: position}
      else: {move: top(me.cards), to: me.mistakes}
    end: all(players, count(it.cards) == 0)
    ranking: {fewest: count(me.mistakes)}
    accept:
      unprinted-value: The position stands for the number on the back.

sheet:
  goal: Put your cards in order, with the fewest mistakes.
  setup:
    - Shuffle the cards with the numbers underneath. Do not peek!
    - Turn one card over in the middle. It starts the line, which runs from the earliest or smallest to the latest or largest.
    - Deal the same number to each player, in a pile. Put any spare cards aside.
    - Choose who starts. Turns pass to the left.
  play:
    - On your turn, read your top card aloud. Put it where you think it belongs, at either end of the line or between two cards.
    - Turn it over. If it is in order, it stays in the line. Equal numbers can go either way round.
    - If it is not, take it back and keep it beside you, as a mistake.
  ending: The game ends when every pile is used up. Whoever has the fewest mistakes wins. A tie is shared.

key:
  text: The cards are in order.
  columns: [=when, =event]
