extends: game-word
parts:
  sticker: {hide: yes}
  # Which half of a pair it is, by shape as well as by colour.
  badge: {left: 1.6, top: 1.6, width: 9, height: 9, shape: oval, fill: card, line: white, line_width: 0.6,
          padding: 2.2, icon: circle, color: white}
  scene: {padding: 7 2.4}
cases:
  pictured: {parts: {scene: {padding: 3 2.4 2.4 2.4}}}
  light: {parts: {badge: {fill: white, line: card, line_width: 0.4, color: card}}}
  full: {parts: {scene: {padding: 6.4 0.8 0.8 0.8}}}
