# A traditional playing card: `corner` and `symbol` at two opposite corners, and between them a
# picture, or as many symbols as the number field `pips` says.
omits: title
parts:
  index: {left: 2.2, top: 3, width: 9.6, height: 16, arrange: column, valign: top, gap: 0.3}
  rank: &rank
    in: index
    text: corner
    font: titles
    size: 23
    leading: 1
    max_height: 9
    align: center
    color: card
  suit: &suit {in: index, icon: symbol, height: 6.4, color: card}
  other-index:
    {right: 2.2, bottom: 3, width: 9.6, height: 16, arrange: column, valign: top, gap: 0.3, turn: 180}
  other-rank: {<<: *rank, in: other-index}
  other-suit: {<<: *suit, in: other-index}

  pips: {unless: image, left: 13, right: 13, top: 11, bottom: 11, pips: pips, color: card}
  lone-pip: {unless: [image, pips], width: 32, height: 32, icon: symbol, color: card}
  court:
    left: 12.4
    right: 12.4
    top: 10
    bottom: 10
    radius: 2.5
    fill: pale card
    pattern: rays
    pattern_color: white
    line: card
    line_width: 0.4
    padding: 0.8
    picture: image

cases:
  low-ink:
    if: low ink
    parts:
      court: {fill: none, line_width: 0.2}
  mono:
    if: mono
    parts:
      pips: {left: 18, right: 18, top: 14, bottom: 14}
      lone-pip: {width: 22, height: 22}
