needs: title
omits: [subtitle, flavor, symbol]
parts:
  ground: {fill: card, arrange: column, padding: 5, gap: 3}
  words: {in: ground, grow: 1, fill: white, radius: 4, padding: 3, text: text, size: 11}
  name: {in: ground, text: title, font: titles, size: 20, align: center, color: white}
cases:
  thrifty:
    if: low ink
    parts:
      ground: {fill: none}
