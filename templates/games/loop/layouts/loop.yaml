extends: game-card
parts:
  answer: &half {in: page, panel: answer, grow: 1, arrange: column, gap: 0.6}
  answer-band: &band {in: answer, arrange: row, gap: 1.6, padding: 0.5 1.6}
  answer-icon: &icon {in: answer-band, icon: hand-waving, width: 6, color: "#ffd230"}
  answer-label: &label {in: answer-band, text: label, font: titles, size: 15, leading: 1.1, max_height: 8, color: white}
  answer-scene: &scene {in: answer, grow: 1, min_height: 26, radius: 2.4, fill: "#fff3c2", pattern: rays, pattern_color: "#ffe894",
                        arrange: column, align: center, gap: 0.8, padding: 2}
  answer-picture: &picture {in: answer-scene, picture: image, grow: 1, min_height: 16}
  answer-words: &words {in: answer-scene, text: title, alike: yes, font: titles, size: 22, leading: 1.1, align: center, color: dark card}

  question: {<<: *half, panel: question}
  question-band: {<<: *band, in: question}
  question-icon: {<<: *icon, in: question-band, icon: megaphone}
  question-label: {<<: *label, in: question-band}
  question-scene: {<<: *scene, in: question, min_height: 36, fill: white, pattern: none}
  question-picture: {<<: *picture, in: question-scene}
  question-words: {<<: *words, in: question-scene}
cases:
  sentences:
    if: running text
    parts:
      answer-words: {font: text, bold: yes, size: 19, leading: 1.18}
      question-words: {font: text, bold: yes, size: 14, leading: 1.2}
  light:
    if: low ink
    parts:
      answer-icon: &dark {color: dark card}
      answer-label: *dark
      question-icon: *dark
      question-label: *dark
      answer-scene: {fill: pale card, pattern: none, line: card}
      question-scene: {line: card}
  full:
    if: little room
    parts:
      answer-scene: {padding: 0.8}
      question-scene: {padding: 0.8}
      answer-words: &small {font: text, bold: no, leading: 1.12}
      question-words: *small
