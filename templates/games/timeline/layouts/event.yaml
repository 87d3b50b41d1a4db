extends: game-word
parts:
  # What the cards are put in order by, which need not be time.
  band: {hide: no, if: subtitle}
  band-icon: {hide: yes}
  band-name: {width: auto, max_height: 11, align: center, leading: 1.05}
  sticker: {icon: hourglass, width: 13, height: 13, padding: 3.2}
  scene: {gap: 2.4}
  plate: {size: 20, min_height: 34}
  # The line runs on from card to card.
  track: {in: page, height: 9}
  rail: {in: track, left: 1, right: 1, height: 1, radius: 0.5, fill: white}
  before: {in: track, left: 1, width: 3.4, height: 3.4, shape: oval, fill: white}
  after: {in: track, right: 1, width: 3.4, height: 3.4, shape: oval, fill: white}
  here: {in: track, width: 8.4, height: 8.4, shape: oval, fill: "#ffd230", padding: 1.6, icon: arrow-fat-up, color: deep card}
cases:
  light:
    parts:
      rail: {height: 0.3, fill: card, solid: yes}
      before: {line: card}
      after: {line: card}
      here: {fill: white, line: card}
