# Each edge is the whole tile, turned so that the edge is at the bottom.
parts:
  ground: {fill: dark edge}
  page: {left: 1.8, right: 1.8, top: 1.8, bottom: 1.8, radius: 1.6, fill: pale card, pattern: dots}

  bottom-question: {in: page, panel: bottom-question}
  bottom-question-wedge: &wedge {in: bottom-question, bottom: 0, height: 50%, shape: triangle, fill: white, line: card, line_width: 0.4}
  bottom-question-box: &box {in: bottom-question, bottom: 1.3, width: 50%, height: 22.8%, arrange: column, align: center}
  bottom-question-picture: &picture {in: bottom-question-box, picture: image, grow: 1, min_height: 9}
  bottom-question-words: &words {in: bottom-question-box, text: title, font: text, bold: yes, size: 16, leading: 1.1, align: center, color: dark card}

  bottom-answer: {in: page, panel: bottom-answer}
  bottom-answer-wedge: {<<: *wedge, in: bottom-answer, fill: "#ffeaa0"}
  bottom-answer-box: {<<: *box, in: bottom-answer}
  bottom-answer-picture: {<<: *picture, in: bottom-answer-box}
  bottom-answer-words: {<<: *words, in: bottom-answer-box}
  bottom-answer-bar: &bar {in: bottom-answer, hide: yes, bottom: 27%, width: 36%, height: 1.6, radius: 0.8, fill: card, solid: yes}

  right-question: {in: page, panel: right-question, turn: 90}
  right-question-wedge: {<<: *wedge, in: right-question}
  right-question-box: {<<: *box, in: right-question}
  right-question-picture: {<<: *picture, in: right-question-box}
  right-question-words: {<<: *words, in: right-question-box}

  right-answer: {in: page, panel: right-answer, turn: 90}
  right-answer-wedge: {<<: *wedge, in: right-answer, fill: "#ffeaa0"}
  right-answer-box: {<<: *box, in: right-answer}
  right-answer-picture: {<<: *picture, in: right-answer-box}
  right-answer-words: {<<: *words, in: right-answer-box}
  right-answer-bar: {<<: *bar, in: right-answer}

  top-question: {in: page, panel: top-question, turn: 180}
  top-question-wedge: {<<: *wedge, in: top-question}
  top-question-box: {<<: *box, in: top-question}
  top-question-picture: {<<: *picture, in: top-question-box}
  top-question-words: {<<: *words, in: top-question-box}

  top-answer: {in: page, panel: top-answer, turn: 180}
  top-answer-wedge: {<<: *wedge, in: top-answer, fill: "#ffeaa0"}
  top-answer-box: {<<: *box, in: top-answer}
  top-answer-picture: {<<: *picture, in: top-answer-box}
  top-answer-words: {<<: *words, in: top-answer-box}
  top-answer-bar: {<<: *bar, in: top-answer}

  left-question: {in: page, panel: left-question, turn: 270}
  left-question-wedge: {<<: *wedge, in: left-question}
  left-question-box: {<<: *box, in: left-question}
  left-question-picture: {<<: *picture, in: left-question-box}
  left-question-words: {<<: *words, in: left-question-box}

  left-answer: {in: page, panel: left-answer, turn: 270}
  left-answer-wedge: {<<: *wedge, in: left-answer, fill: "#ffeaa0"}
  left-answer-box: {<<: *box, in: left-answer}
  left-answer-picture: {<<: *picture, in: left-answer-box}
  left-answer-words: {<<: *words, in: left-answer-box}
  left-answer-bar: {<<: *bar, in: left-answer}

  hub: {width: 11, height: 11, shape: seal, fill: card, line: white, line_width: 0.5}
  hub-icon: {in: hub, unless: corner, padding: 2.6, icon: puzzle-piece, color: white}
  set: {in: hub, text: corner, font: titles, size: 14, leading: 1, align: center, color: white}
cases:
  light:
    if: low ink
    parts:
      ground: {fill: none}
      page: {fill: none, pattern: none, line: card, line_width: 0.4}
      hub: {fill: white, line: card, line_width: 0.3}
      hub-icon: {color: card}
      set: {color: dark card}
  # With no colour, a heavy bar does for the shading.
  mono:
    if: mono
    parts:
      bottom-answer-bar: {hide: no}
      right-answer-bar: {hide: no}
      top-answer-bar: {hide: no}
      left-answer-bar: {hide: no}
