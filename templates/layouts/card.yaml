# The usual front. docs/layouts.md explains every key.
parts:
  border: {fill: edge}
  panel:
    left: 2.6
    right: 2.6
    top: 2.6
    bottom: 2.6
    radius: 3
    fill: card
    arrange: column
    padding: 1.2

  header: {in: panel, arrange: row, gap: 1.8, min_height: 12.2, bottom: 1.2}
  # The corner is all that shows of a card in a fanned hand.
  badge:
    in: header
    width: 12.6
    min_height: 12.2
    radius: 2.2
    fill: white
    arrange: column
    padding: 0.5 0.9
  corner:
    in: badge
    text: corner
    font: titles
    size: 20
    leading: 0.95
    max_height: 8
    align: center
    color: deep card
  unit:
    in: badge
    text: corner_unit
    font: titles
    size: 8
    leading: 1
    align: center
    color: dark card
  emblem: {in: badge, unless: corner, icon: symbol, height: 8.6, color: card}
  names: {in: header, arrange: column, gap: 0.2}
  title: {in: names, text: title, font: titles, size: 13, leading: 1, max_height: 13, color: white}
  subtitle: {in: names, text: subtitle, size: 7.5, bold: yes, leading: 1.15, color: white}
  quick:
    in: header
    if: quick
    left: -1.4
    width: 12.2
    height: 12.2
    shape: burst
    fill: "#ee3b2f"
    line: white
    line_width: 0.45
  quick-core: {in: quick, width: 7.6, height: 7.6, shape: burst, fill: "#ffd230"}

  scene:
    in: panel
    grow: 1
    min_height: 30
    radius: 2.2
    fill: pale card
    pattern: rays
  picture: {in: scene, picture: image, padding: 1.4 1.4 2.6 1.4}
  stand-in: {in: scene, unless: image, icon: symbol, padding: 4, color: card}
  coin:
    in: scene
    if: [corner, image]
    left: 1
    top: 1
    width: 7
    height: 7
    shape: oval
    fill: dark card
    padding: 1.2
    icon: symbol
    color: white

  page:
    in: panel
    top: 1.2
    radius: 2.2
    fill: white
    arrange: column
    align: center
    gap: 1
    padding: 1.8 2 2.6mm 2
  label:
    in: page
    top: -5
    width: fit
    shape: ribbon
    fill: deep card
    padding: 0.8 3.6
    text: label
    font: titles
    size: 8.5
    leading: 1.1
    align: center
    color: white
  headline:
    in: page
    hide: yes
    text: title
    font: titles
    size: 26
    leading: 1.1
    align: center
    color: dark card
  text: {in: page, text: text, size: 9, align: center}

  tables: {in: page, repeat: tables, arrange: column, gap: 0.45}
  heading:
    in: tables
    text: title
    font: titles
    size: 7.5
    leading: 1.1
    align: center
    color: dark card
  row:
    in: tables
    repeat: rows
    arrange: row
    gap: 1.2
    radius: 1.2
    padding: 0.25 1.6 0.25 1
    fill: pale card
  row-symbol: {in: row, unless: corner, icon: symbol, width: 3.3, color: card}
  row-corner:
    in: row
    text: corner
    width: 5
    align: center
    font: titles
    size: 8
    leading: 1.1
    color: card
  row-title: {in: row, text: title, size: 8.5, bold: yes, leading: 1.1}
  row-number: {in: row, text: number, width: fit, font: titles, size: 9.5, leading: 1}

  labelled-rows: {in: page, arrange: column, gap: 0.7}
  labelled-row:
    {in: labelled-rows, repeat: labelled rows, arrange: row, gap: 1.6, radius: 1.2, padding: 0.7 1.6, fill: pale card}
  labelled-row-label: {in: labelled-row, text: label, size: 9.5, leading: 1.1, color: dark card}
  labelled-row-value: {in: labelled-row, text: text, width: fit, size: 11, bold: yes, leading: 1.1, align: end}
  qr-code-square: {in: page, picture: qr code, grow: 1, min_height: 28}

  flavor: {in: page, text: flavor, size: 7.5, italic: yes, align: center, color: "#555b73"}

cases:
  no-badge:
    unless: [corner, symbol]
    parts:
      panel: {fill: bright card}
      header: {min_height: 14}
      names: {padding: 0 1.5}
      title: {size: 18, max_height: 17, align: center}
      subtitle: {align: center}
  nothing-to-show:
    unless: image
    parts:
      scene: {grow: 0, min_height: 22}
      page: {grow: 1, gap: 2, padding: 3 3 3mm 3}
      label: {top: 0}
      text: {size: 14}
      flavor: {size: 9}
  # A flash card with a single word or question.
  title-only:
    unless: [image, text, rows, labelled rows, qr code]
    parts:
      title: {hide: yes}
      headline: {hide: no}
      page: {pattern: dots, pattern_color: pale card}
  no-scene:
    unless: [image, symbol]
    parts:
      page: {top: 0}
  wide:
    if: [landscape, image, text]
    parts: &side-by-side
      panel: {arrange: layers}
      header: {top: 0, height: 12.2}
      scene: {left: 0, width: 44%, top: 13.4, bottom: 0}
      page: {left: 45.5%, right: 0, top: 13.4, bottom: 0}
      label: {top: 0}
  wide-table: {if: [landscape, image, rows], parts: *side-by-side}
  wide-labelled-rows: {if: [landscape, image, labelled rows], parts: *side-by-side}
  wide-qr-code: {if: [landscape, image, qr code], parts: *side-by-side}
  labelled-rows-alone: {if: labelled rows, unless: image, parts: &no-stand-in {scene: {hide: yes}, page: {top: 0}}}
  qr-code-alone: {if: qr code, unless: image, parts: *no-stand-in}
  labelled-notes:
    if: long values
    parts:
      labelled-row: {arrange: column, gap: 0.3, padding: 1.2 1.6}
      labelled-row-label: {size: 8.5, bold: yes, align: center}
      labelled-row-value: {width: auto, size: 12, bold: no, leading: 1.2, align: center}
  labelled-options:
    if: short labels
    parts:
      labelled-row-label: {width: 5, font: titles, align: center}
      labelled-row-value: {width: auto, bold: no, align: start}
  wide-words:
    if: landscape
    unless: image
    parts:
      scene: {hide: yes}
      page: {top: 0}
  low-ink:
    if: low ink
    parts:
      border: {fill: none}
      panel: {fill: none, line: card, line_width: 0.6}
      badge: {line: card}
      title: {color: dark card}
      subtitle: {color: dark card}
      scene: {fill: none}
      coin: {fill: white, line: card, color: card}
      quick: {solid: yes, line: none}
      quick-core: {solid: yes}
      page: {line: card, line_width: 0.2}
      label: {fill: white, line: card, color: dark card}
      headline: {color: card}
  mono:
    if: mono
    parts:
      panel: {line_width: 0.25}
      badge: {line_width: 0.2}
      quick: {solid: no, line: black}
      page: {line: none}
      row: {line: black, line_width: 0.15}
      labelled-row: {line: black, line_width: 0.15}
