# What the fronts of the ready-made games share. Their own parts go in `page`.
parts:
  ground: {fill: deep edge}
  frame: {left: 2.4, right: 2.4, top: 2.4, bottom: 2.4, radius: 3.4, fill: card}
  page: {in: frame, padding: 1.2, arrange: column, gap: 1.2}
  # The letter of its set, if a long list makes several.
  set: {right: 1.4, top: 1.4, width: 5.2 mm, height: 5.2 mm, shape: oval, fill: white, line: card,
        text: corner, font: titles, size: 9, leading: 1, align: center, color: dark card}
cases:
  no-ground:
    if: low ink
    parts:
      ground: {fill: none}
      frame: {fill: none, line: card, line_width: 0.5}
