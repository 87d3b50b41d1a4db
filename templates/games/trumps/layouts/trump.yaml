extends: game-card
parts:
  band: {in: page, arrange: column, padding: 0.6 3.4}
  name: {in: band, text: title, alike: yes, font: titles, size: 21, leading: 1.05, max_height: 15, align: center, color: white}
  kind: {in: band, text: subtitle, alike: yes, size: 9, bold: yes, leading: 1.1, align: center, color: white}
  scene: {in: page, grow: 1, radius: 2.4, fill: "#fff3c2", pattern: rays, pattern_color: "#ffdf70",
          arrange: column, align: center, gap: 1, padding: 1.4}
  picture: {in: scene, picture: image, grow: 1, min_height: 22}
  cup: {in: scene, unless: image, grow: 1, max_height: 22, icon: trophy, color: card}
  note: {in: scene, text: text, alike: yes, radius: 1.6, fill: white, padding: 0.8 1.4, size: 8.5, leading: 1.15, align: center}
  table: {in: page, radius: 2.4, fill: white, arrange: column, gap: 0.6, padding: 1.2 1.2 2 1.2}
  figure: {in: table, repeat: panels, radius: 1.4, fill: pale card, arrange: row, gap: 1, padding: 1.1 1.5}
  label: {in: figure, text: label, alike: yes, size: 10, leading: 1.05, color: dark card}
  arrow: {in: figure, if: marked, icon: arrow-fat-down, width: 3.4, color: card}
  value: {in: figure, text: title, alike: yes, width: fit, size: 12, bold: yes, leading: 1.05, align: end}
cases:
  pictured: {if: image, parts: {figure: {padding: 0.5 1.4}, label: {size: 9}, value: {size: 10.5}, name: {size: 18}}}
  light:
    if: low ink
    parts:
      name: {color: dark card}
      kind: {color: dark card}
      scene: {fill: none, pattern: none}
      cup: {grow: 0, width: 12, height: 12}
  mono: {if: mono, parts: {figure: {line: black, line_width: 0.15}}}
  full:
    if: little room
    parts:
      cup: {hide: yes}
      picture: {min_height: 12}
      table: {gap: 0.3, grow: 1}
      figure: {padding: 0.2 1}
