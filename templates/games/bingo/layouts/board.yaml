# A board is printed for every pupil, so it has no dark ground.
parts:
  page: {left: 1.8, right: 1.8, top: 1.8, bottom: 1.8, radius: 2.4, fill: pale card, line: card, line_width: 0.4,
         arrange: column, gap: 1, padding: 1.2}
  band: {in: page, height: 7, radius: 1.6, fill: card, pattern: dots, pattern_color: bright card,
         arrange: row, gap: 1.4, padding: 0.4 2}
  star: {in: band, icon: star, width: 4.4, color: "#ffd230"}
  title: {in: band, text: title, font: titles, size: 14, leading: 1, color: white}
  set: &tag {in: band, text: corner, width: 7, height: 4.6, radius: 2.3, fill: white, font: titles, size: 7, leading: 1,
             align: center, color: dark card}
  number: {<<: *tag, text: label}
  grid: {in: page, grow: 1, arrange: grid, gap: 0.7}
  square: {in: grid, repeat: panels, radius: 1.2, fill: white, line: card, line_width: 0.2,
           arrange: row, gap: 0.6, padding: 0.6 0.8}
  picture: {in: square, picture: image, grow: 1}
  words: {in: square, grow: 1.7, text: title, alike: yes, bold: yes, size: 20, leading: 1.1, align: center, color: dark card}
cases:
  light:
    if: low ink
    parts:
      page: {fill: none}
      band: {fill: none, pattern: none}
      star: {color: card}
      title: {color: dark card}
      set: {line: card, line_width: 0.2}
      number: {line: card, line_width: 0.2}
