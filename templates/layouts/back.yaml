# The usual back. Printers drift by up to 3 mm between the sides of a sheet, so the whole edge is
# one colour, and nothing near the cut would show that it is off centre.
parts:
  ground: {fill: edge}
  glow: {in: ground, left: 2.5, right: 2.5, top: 2.5, bottom: 2.5, pattern: dots, pattern_color: bright card}
  middle: {in: ground, arrange: column, align: center, gap: 2.5, padding: 7 6}

  medal: {in: middle, width: 50, height: 50, shape: oval, fill: card, padding: 1.6}
  picture: {in: medal, picture: image}
  disc:
    in: medal
    unless: image
    shape: oval
    fill: pale card
    pattern: rays
    padding: 8
    icon: symbol
    color: card

  plate:
    in: middle
    radius: 3
    fill: card
    line: white
    line_width: 0.6
    arrange: column
    gap: 1
    padding: 2.2 2.5
  title: {in: plate, text: title, font: titles, size: 19, leading: 1.05, align: center, color: white}
  subtitle: {in: plate, text: subtitle, size: 9, bold: yes, align: center, color: white}
  text: {in: plate, text: text, size: 13, align: center}
  labelled-rows: {in: plate, arrange: column, gap: 0.7}
  labelled-row:
    {in: labelled-rows, repeat: labelled rows, arrange: row, gap: 1.6, radius: 1.2, padding: 0.7 1.6, fill: pale card}
  labelled-row-label: {in: labelled-row, text: label, size: 9.5, leading: 1.1, color: dark card}
  labelled-row-value: {in: labelled-row, text: text, width: fit, size: 13, bold: yes, leading: 1.1, align: end}
  qr-code-square: {in: plate, picture: qr code, grow: 1, min_height: 30}
  flavor: {in: plate, text: flavor, size: 8.5, italic: yes, align: center, color: white}

cases:
  no-picture:
    unless: [image, symbol]
    parts:
      plate: {padding: 5 2.5}
      title: {size: 22}
  # The answer on a flash card.
  answer:
    if: text
    parts: &answer
      medal: {width: 100%, height: auto, min_height: 24, grow: 1, shape: box, fill: none, padding: 0}
      disc: {fill: none, pattern: none, padding: 2, color: white}
      plate: {grow: 1, fill: white, line: card, line_width: 1, gap: 2, padding: 3}
      title: {size: 17, color: dark card}
      subtitle: {color: dark card}
      flavor: {color: "#555b73"}
  answer-in-rows: {if: labelled rows, parts: *answer}
  answer-in-qr-code: {if: qr code, parts: *answer}
  beside-rows: {if: [landscape, labelled rows], parts: &beside {middle: {arrange: row}, medal: {width: 36%}}}
  beside-qr-code: {if: [landscape, qr code], parts: *beside}
  labelled-notes:
    if: long values
    parts:
      labelled-row: {arrange: column, gap: 0.3, padding: 1.2 1.6}
      labelled-row-label: {size: 8.5, bold: yes, align: center}
      labelled-row-value: {width: auto, size: 12, bold: no, leading: 1.2, align: center}
  square:
    if: square
    unless: [text, labelled rows, qr code]
    parts:
      middle: {padding: 6}
      medal: {width: 44, height: 44}
  wide:
    if: landscape
    unless: [text, labelled rows, qr code]
    parts:
      middle: {arrange: row, padding: 6}
      medal: {width: 40, height: 40, padding: 1.4}
      title: {size: 17}
  low-ink:
    if: low ink
    parts:
      ground: {fill: none}
      medal: {fill: none}
      disc: {line: card, color: card}
      plate: {line: card, line_width: 0.4}
      title: {color: dark card}
