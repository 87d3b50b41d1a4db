# The usual look: a front like those of the bundled games, and a white back.
extends: look-plain
parts:
  ground: {fill: edge}
  panel:
    left: 2.6
    right: 2.6
    top: 2.6
    bottom: 2.6
    radius: 3
    line: none
    fill: "#fff3c2"
    pattern: rays
    pattern_color: "#ffdf70"
  page: {padding: 5.5 4.8}
  plate: {grow: 0, min_height: 42, radius: 3, fill: white, line: card, line_width: 0.6, padding: 3 2.6}
  sticker: {hide: no, top: -8.5, width: 11, height: 11, shape: seal, fill: card, padding: 2.6, icon: star, color: &gold "#ffd230"}
  title: {font: titles, bold: no, size: 30, leading: 1.1, color: dark card}
  rule: {hide: yes, height: 1.2, radius: 0.6, fill: *gold}
  row: {fill: pale card}

cases:
  figures: {parts: {row: {line: none}}}
  notes: {parts: {rows: {gap: 1.2}, row: {padding: 1.2 1.6}}}
  options: {parts: {row: {radius: 4}, row-label: {fill: card, color: white}}}
  question: {if: running text, unless: [back side, little room], parts: {title: {bold: yes}}}
  room-for-the-sticker:
    unless: [back side, image, qr code, labelled rows, subtitle, symbol, corner, little room]
    parts:
      page: {padding: 9.5 4.8}
  # A kind of card has its own colour, and its name takes the sticker's place.
  with-kind:
    if: subtitle
    parts: &kind
      panel: {fill: pale card, pattern_color: light card}
      header: {width: fit, radius: 4, fill: white, padding: 1 3}
      sticker: {hide: yes}
  with-symbol: {if: symbol, parts: *kind}
  with-corner: {if: corner, parts: *kind}
  with-picture:
    if: image
    unless: back side
    parts:
      plate: {fill: none, line: none, padding: 0}
      words: {radius: 3, fill: white, line: card, line_width: 0.6, padding: 3 2.2}
  answer:
    if: back side
    parts:
      ground: {fill: none}
      plate: {line: none, min_height: 0, padding: 1, gap: 2}
      sticker: {top: 0, width: 9, height: 9, padding: 2.1, fill: *gold, color: white}
      rule: {hide: no}
  filled: {if: image, parts: &filled {plate: {grow: 1}, sticker: {hide: yes}, rule: {hide: yes}}}
  with-code: {if: qr code, parts: *filled}
  with-rows: {if: labelled rows, parts: {sticker: {hide: yes}}}
  low-ink:
    if: low ink
    parts:
      ground: {fill: none}
      panel: {fill: none, line: card, line_width: 0.6}
      plate: {line: none, min_height: 0}
      words: {line: none}
      sticker: {top: 0, fill: none, line: card, color: card}
      rule: {hide: no}
      row-label: {color: dark card}
  mono-front: {if: mono, parts: {panel: {line_width: 0.25}, rule: {height: 0.3}}}
  mono-rows: {if: mono, unless: short labels, parts: {row: {line: black, line_width: 0.15}}}
  blank: {unless: [title, image], parts: {sticker: {hide: yes}}}
  no-ornament:
    if: little room
    parts:
      plate: {padding: 0.8}
      sticker: {hide: yes}
      words: {padding: 0.6}
      rule: {hide: yes}
