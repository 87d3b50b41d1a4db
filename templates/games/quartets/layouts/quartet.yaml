# The family is at the top, where it shows in a hand of cards.
extends: game-word
parts:
  band: {hide: no, align: start, padding: 0.3 3.4 0.3 0.3}
  band-icon: {icon: symbol, width: 9, height: 9, radius: 2, fill: white, padding: 1.4, color: card}
  band-name: {width: auto, size: 14, leading: 1.05, max_height: 11}
  scene: {fill: pale card, pattern_color: light card, padding: 2}
  sticker: {hide: yes}
  picture: {min_height: 22}
  plate: {size: 22, min_height: 18}
  note: {in: scene, text: text, alike: yes, radius: 1.6, fill: white, padding: 0.8 1.4, size: 9, leading: 1.15, align: center}
  list: {in: page, radius: 2.4, fill: white, arrange: column, gap: 0.3, padding: 1.2 1.2 2 1.2}
  member: {in: list, repeat: panels}
  own: {in: member, if: marked, radius: 1.6, fill: "#ffe894", arrange: row, gap: 1.4, padding: 0.6 1.4}
  own-mark: {in: own, icon: check-circle, width: 4, color: card}
  own-picture: &small {in: own, picture: image, height: 7}
  own-name: {in: own, text: title, alike: yes, bold: yes, size: 11, leading: 1.12, color: dark card}
  other: {in: member, unless: marked, arrange: row, gap: 1.4, padding: 0.6 1.4}
  other-mark: {in: other, width: 3, height: 3, left: 0.5, right: 0.5, shape: oval, line: card, line_width: 0.3}
  other-picture: {<<: *small, in: other}
  other-name: {in: other, text: title, alike: yes, size: 11, leading: 1.12}
cases:
  pictured: {parts: {plate: {size: 13, padding: 0.6 1.4}}}
  light: {parts: {list: {line: card, line_width: 0.25}, own: {fill: pale card, line: card, line_width: 0.25}}}
  full: {parts: {own: {padding: 0.1 1}, other: {padding: 0.1 1}, plate: {min_height: 0}}}
