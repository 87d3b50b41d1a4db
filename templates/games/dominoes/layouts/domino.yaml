# The shaded half answers the white half of the tile before it.
extends: game-card
parts:
  frame: {left: 3, right: 3, top: 3, bottom: 3, radius: 4.6}
  page: {padding: 1.4, arrange: row, gap: 1.6}
  answer: &half {in: page, panel: answer, grow: 1, radius: 3.4, fill: "#fff3c2", pattern: rays, pattern_color: "#ffe894",
                 arrange: column, align: center, gap: 1, padding: 3.4 2.6}
  answer-picture: &picture {in: answer, picture: image, grow: 1, min_height: 22}
  answer-words: &words {in: answer, text: title, alike: yes, font: titles, size: 34, leading: 1.1, align: center, color: dark card}
  question: {<<: *half, panel: question, fill: white, pattern: none}
  question-picture: {<<: *picture, in: question}
  question-words: {<<: *words, in: question}
  pin: {width: 4.6, height: 4.6, shape: oval, fill: "#ffd230", line: dark card, line_width: 0.7}
cases:
  sentences:
    if: running text
    parts:
      answer-words: &sentence {font: text, bold: yes, size: 28, leading: 1.18}
      question-words: *sentence
  light:
    if: low ink
    parts:
      frame: {line: none}
      answer: {fill: pale card, pattern: none, line: card, line_width: 0.5}
      question: {line: card, line_width: 0.5}
      pin: {fill: white}
  # With no colour, a heavy frame does for the shading.
  mono: {if: mono, parts: {answer: {line_width: 1.5}, question: {line_width: 0.3}}}
  full:
    if: little room
    parts:
      answer: {padding: 1.2 2}
      question: {padding: 1.2 2}
      answer-words: &small {font: text, bold: no, leading: 1.12}
      question-words: *small
