extends: game-word
parts:
  sticker: {icon: chat-circle-dots}
  scene: {padding: 2}
  plate: {size: 22, min_height: 16}
  banned: {in: page, if: panels, arrange: column, gap: 0.6}
  warning: {in: banned, arrange: row, align: center, gap: 1.2, padding: 0.4}
  warning-icon: {in: warning, icon: prohibit, width: 4.6, color: "#ffd230"}
  warning-words: {in: warning, text: label, width: fit, font: titles, size: 11, leading: 1.1, color: white}
  list: {in: banned, radius: 2.4, fill: white, arrange: column, gap: 0.6, padding: 1.2 1.2 2 1.2}
  item: {in: list, repeat: panels, radius: 1.4, fill: pale card, arrange: column, align: center, padding: 0.8 1.4}
  item-picture: {in: item, picture: image, height: 7}
  item-words: {in: item, text: title, alike: yes, size: 12, leading: 1.1, align: center}
omits: label
cases:
  pictured: {parts: {plate: {size: 15, padding: 0.8 1.4}, item: {padding: 0.3 1.4}, item-words: {size: 10.5}}}
  light: {parts: {warning-icon: {color: card}, warning-words: {color: dark card}, list: {line: card, line_width: 0.25}}}
  full: {parts: {plate: {min_height: 0}, list: {gap: 0.2}, item: {padding: 0.1 1}}}
