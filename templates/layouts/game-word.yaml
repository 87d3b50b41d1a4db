# A front with one thing on it: a few words, a picture or both.
extends: game-card
parts:
  band: {in: page, hide: yes, arrange: row, align: center, gap: 1.6, padding: 0.8 2}
  band-icon: {in: band, icon: star, width: 6, color: white}
  band-name: {in: band, text: subtitle, width: fit, font: titles, size: 13, max_height: 7, color: white}
  scene: {in: page, grow: 1, radius: 2.4, fill: "#fff3c2", pattern: rays, pattern_color: "#ffdf70",
          arrange: column, align: center, gap: 1.6, padding: 2.6 2.4}
  sticker: {in: scene, width: 9, height: 9, shape: seal, fill: card, padding: 2.1, icon: star, color: white}
  picture: {in: scene, picture: image, grow: 3, min_height: 20}
  plate: {in: scene, radius: 2.4, fill: white, line: card, line_width: 0.5, min_height: 24, padding: 2 1.8,
          text: title, alike: yes, font: titles, size: 26, leading: 1.1, align: center, color: dark card}
cases:
  sentences: {if: running text, parts: {plate: {font: text, bold: yes, size: 16, leading: 1.2}}}
  sums: {if: short formulas, parts: {plate: {size: 24}}}
  pictured:
    if: image
    parts:
      sticker: {hide: yes}
      plate: {min_height: 0, size: 17, padding: 1.2 1.8}
  light:
    if: low ink
    parts:
      band-icon: {color: card}
      band-name: {color: dark card}
      scene: {fill: none}
      sticker: {fill: none, line: card, color: card}
      plate: {line: none, min_height: 0}
  squared: {if: look notebook, parts: {scene: {pattern: grid, pattern_color: pale card}, plate: {fill: none}}}
  full:
    if: little room
    parts:
      scene: {padding: 0.8, gap: 0.6}
      sticker: {hide: yes}
      picture: {min_height: 14}
      plate: {font: text, bold: no, padding: 0.8, leading: 1.15}
