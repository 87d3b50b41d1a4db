# A back that holds an answer. It is white to its edge, so that drift does not show.
omits: corner  # A set's letter would be taken for an option's.
parts:
  page: {arrange: column, align: center, gap: 2.5, padding: 7 5.5}
  seal: {in: page, unless: label, width: 13, height: 13, shape: seal, fill: card, padding: 3.2, icon: check, color: white}
  letter: {in: page, width: 17, height: 17, shape: seal, fill: card, text: label, font: titles, size: 26,
           leading: 1, align: center, color: white}
  subtitle: {in: page, text: subtitle, size: 10, bold: yes, align: center, color: card}
  picture: {in: page, picture: image, grow: 1, min_height: 24}
  title: {in: page, text: title, alike: yes, font: titles, size: 24, leading: 1.1, align: center, color: dark card}
  rule: {in: page, width: 12, height: 1.2, radius: 0.6, fill: "#ffd230"}
  text: {in: page, text: text, alike: yes, size: 11.5, align: center}
  flavor: {in: page, text: flavor, alike: yes, size: 9, italic: yes, align: center, color: "#555b73"}
cases:
  sentences: {if: running text, parts: {title: {font: text, bold: yes, size: 15, leading: 1.2}}}
  sums: {if: short formulas, parts: {title: {size: 24}}}
  light:
    if: low ink
    parts:
      seal: {fill: none, line: card, color: card}
      letter: {fill: none, line: card, color: dark card}
      rule: {height: 0.4, fill: card, solid: yes}
  full:
    if: little room
    parts:
      page: {gap: 1, padding: 4.5 4}
      seal: {hide: yes}
      letter: {width: 9, height: 9, size: 14}
      title: {font: text, bold: no}
