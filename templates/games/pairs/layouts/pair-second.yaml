extends: pair-first
parts:
  scene: {fill: pale card, pattern_color: light card}
  badge: {icon: diamond, padding: 1.8}
