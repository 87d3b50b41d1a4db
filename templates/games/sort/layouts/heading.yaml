extends: game-word
parts:
  scene: {fill: dark card, pattern_color: card, gap: 2}
  sticker: {width: 15, height: 15, padding: 3.6, icon: folder-open, fill: "#ffd230", color: deep card}
  plate: {fill: none, line: none, min_height: 0, size: 28, color: white}
cases:
  pictured: {parts: {sticker: {hide: no, width: 9, height: 9, padding: 2.1}}}
  light: {parts: {frame: {line_width: 1.6}, plate: {color: dark card}}}
  full: {parts: {sticker: {hide: no, width: 7, height: 7, padding: 1.6}}}
