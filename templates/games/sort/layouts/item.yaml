# Every item looks the same, so that nothing tells its category.
extends: game-word
parts:
  sticker: {hide: yes}
  scene: {fill: pale card, pattern: dots, pattern_color: light card, padding: 3}
  plate: {min_height: 30}
