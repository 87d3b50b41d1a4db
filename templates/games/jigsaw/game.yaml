extends: two-columns
order: 4
title: Jigsaw
about: Fit square tiles together, so that their edges match
square: yes
rows: {most: 40, players: 3}
checks:
  - use: different
    with: {columns: [question, answer], across: yes, amounts: yes, so: the jigsaw could have two solutions}

make:
  tile:
    use: tiles
    with: {one: question, other: answer}
    card:
      layout: tile
      panels:
        bottom-question: =bottom.question
        bottom-answer: =bottom.answer
        right-question: =right.question
        right-answer: =right.answer
        top-question: =top.question
        top-answer: =top.answer
        left-question: =left.question
        left-answer: =left.answer

deck:
  color: "#c2410c"
  size: 78 x 78 mm
  back: {symbol: puzzle-piece}

sheet:
  players: Alone, or in a small group
  seconds: 40
  goal: Fit all the tiles together, in a grid of {down} by {across}.
  setup: Spread all the tiles out, face up.
  play:
    - Pick a tile, and read one of its edges.
    - Find the edge that goes with it, on another tile. A white edge always goes with one that is shaded or has a thick bar.
    - Turn that tile until the two edges touch. Keep adding tiles in the same way.
  ending: You have finished when every tile is in place, and all the edges that touch go together. There is only one solution.
  tip: All the edges round the outside are blank. Use them to find the corners.

notes:
  gaps:
    if: gaps
    text:
      one: Blank edges also meet in {gaps} place inside the jigsaw.
      other: Blank edges also meet in {gaps} places inside the jigsaw.
      count: gaps

key:
  text: The finished jigsaw may lie any way up.
  pictures: tile
