extends: two-columns
order: 5
title: Bingo
about: A different board for each pupil, and cards to call
takes: one column, or clue and answer
columns:
  question: {title: Call, pictured: no}
  answer: {same_as: question, pictured: yes, prefers: [short, pictures]}
rows: {most: 75}
checks:
  - use: different
    with: {columns: question, so: one call would have two answers}
words:
  boards: Bingo boards

make:
  call:
    use: rows
    card: {layout: call, subtitle: =game.title, title: =question, image: =question.picture}
  board:
    use: boards
    with: {shows: answer}
    jumble: no
    card:
      set: boards
      layout: board
      title: =game.title
      label: =number
      panels: {square: =squares}

deck:
  color: "#be185d"
  size: 60 x 60 mm
  back: {symbol: megaphone}
  sets:
    boards: {title: =words.boards, size: 180 x 118 mm, handout: yes}

sheet:
  players: The whole class
  seconds: 25
  for_each: full_calls
  goal: Be the first to mark a whole line of squares on your board.
  setup:
    - Everyone takes a board, and a pencil or some counters. Every board is different.
    - The caller shuffles the calling cards, and puts them face down in a pile.
  play:
    - The caller takes the top card, and reads it aloud or shows it.
    - If a square on your board goes with it, mark that square.
    - When you have marked a whole line, shout “Bingo!” It can go across, down, or from corner to corner.
  ending:
    - The caller checks your line against the key. If it is right, you win.
    - Then play on, until someone has marked their whole board.

notes:
  boards:
    text:
      one: There is {boards} board, of {across} by {across} squares.
      other: There are {boards} boards, of {across} by {across} squares.
      count: boards
  line:
    text:
      one: Expect a winner after about {line_calls} call, going by simulated games with these boards.
      other: Expect a winner after about {line_calls} calls, going by simulated games with these boards.
      count: line_calls
  full:
    text:
      one: Expect a full board after about {full_calls} call.
      other: Expect a full board after about {full_calls} calls.
      count: full_calls
  small:
    if: small
    text: A line comes soon on such small boards, so you may prefer to play only for a full board. More rows, with short answers, give larger boards.

key:
  text: Tick each card as you call it, so that you can check a winner’s board.
  columns: ["⬜", =question, =answer]
