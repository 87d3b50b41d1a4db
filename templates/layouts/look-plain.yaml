# Both sides of a flash card, in as little ink as can be. The other looks extend this one.
# Printers drift by up to 3 mm between the sides, so a back has no frame and nothing near the cut.
parts:
  ground: {}
  panel: {left: 3.5, right: 3.5, top: 3.5, bottom: 3.5, radius: 2.5, line: card, line_width: 0.3}
  page: {arrange: column, align: center, gap: 2, padding: 6.5 5.5}

  header: {in: page, arrange: row, align: center, gap: 1.2}
  corner: {in: header, text: corner, width: fit, font: titles, size: 14, color: dark card}
  unit: {in: header, text: corner_unit, width: fit, font: titles, size: 8, color: dark card}
  emblem: {in: header, icon: symbol, width: 5, color: card}
  subtitle: {in: header, text: subtitle, width: fit, size: 9, bold: yes, color: dark card}

  plate: {in: page, grow: 1, arrange: column, align: center, gap: 2.5, padding: 1}
  sticker: {in: plate, hide: yes}
  body: {in: plate, grow: 1, arrange: column, align: center, gap: 2.5}
  picture: {in: body, picture: image, grow: 3, min_height: 30}
  words: {in: body, arrange: column, align: center, gap: 2.5}
  title: {in: words, text: title, size: 28, alike: yes, bold: yes, leading: 1.15, align: center}
  rule: {in: words, if: title, width: 10, height: 0.5, radius: 0.5, fill: card, solid: yes}
  text: {in: words, text: text, size: 13, alike: yes, leading: 1.25, align: center}
  rows: {in: words, arrange: column, gap: 0.9}
  row: {in: rows, repeat: labelled rows, arrange: row, gap: 1.8, padding: 1 1.6, radius: 1.4}
  row-label: {in: row, text: label, size: 10, leading: 1.1, color: dark card}
  row-value: {in: row, text: text, width: fit, size: 12, bold: yes, leading: 1.1, align: end}
  label: {in: words, text: label, size: 9, bold: yes, align: center, color: dark card}
  flavor: {in: words, text: flavor, size: 9, alike: yes, italic: yes, align: center, color: "#555b73"}
  code: {in: body, picture: qr code, grow: 1, min_height: 30}

cases:
  back:
    if: back side
    parts:
      panel: {hide: yes}
      page: {padding: 6 5}
      title: {bold: no}
  captioned: {if: image, parts: &modest {title: {size: 22}, rule: {hide: yes}}}
  scanned: {if: qr code, parts: *modest}
  sentences: {if: running text, parts: {title: {font: text, size: 16, leading: 1.25}}}
  sums: {if: short formulas, parts: {title: {size: 25}}}
  headed: {if: text, parts: {title: {size: 20}}}
  listed: {if: labelled rows, parts: {title: {size: 20}}}
  sentence-and-text: {if: [running text, text], parts: &asked {title: {size: 14}}}
  sentence-and-rows: {if: [running text, labelled rows], parts: *asked}
  sentence-and-picture: {if: [running text, image], parts: *asked}
  lines: {if: [several lines, text], parts: {text: {width: fit, align: start}}}
  lines-alone: {if: several lines, unless: text, parts: {title: {width: fit, align: start}}}
  figures:
    unless: [long values, short labels]
    parts:
      row: {line: light card, line_width: 0.2}
  notes:
    if: long values
    parts:
      rows: {gap: 2}
      row: {arrange: column, gap: 0.4, padding: 0}
      row-label: {size: 8.5, bold: yes, align: center, color: card}
      row-value: {width: auto, bold: no, leading: 1.2, align: center}
  options:
    if: short labels
    parts:
      rows: {gap: 1.2}
      row: {padding: 0.7}
      row-label: {width: 6.4, min_height: 6.4, radius: 3.2, line: card, font: titles, align: center}
      row-value: {width: auto, bold: no, leading: 1.15, align: start}
  wide: {if: landscape, parts: {page: {padding: 5.5 6.5}}}
  wide-picture:
    if: [landscape, image]
    parts: &side-by-side
      body: {arrange: row}
      picture: {grow: 1}
      words: {grow: 1.2}
  wide-code: {if: [landscape, qr code], parts: *side-by-side}
  mono: {if: mono, parts: {panel: {line_width: 0.2}, rule: {height: 0.3}}}
  full:
    if: little room
    parts:
      panel: {left: 2.6, right: 2.6, top: 2.6, bottom: 2.6}
      page: {padding: 4, gap: 1}
      plate: {padding: 0.4, gap: 0}
      body: {gap: 1}
      picture: {min_height: 22}
      words: {gap: 1}
      title: {font: text, bold: no, leading: 1.15}
      rule: {hide: yes}
      text: {leading: 1.15}
      rows: {gap: 0.3}
      row: {padding: 0.2 1, gap: 0.6}
      row-label: {min_height: 0}
