order: 7
title: Card sort
about: Put each card under the right heading
takes: item, category
columns:
  item:
    title: Cards
    headings: [item, elemento, élément, العنصر]
    pictured: yes
  category:
    title: Heading
    headings: [category, group, type, kind, class, categoría, grupo, catégorie, groupe, kategorie, الفئة]
    prefers: repeats
    heads: item
rows: {most: 48, spread: yes, players: 3}
checks:
  - use: different
    with: {columns: item, so: its card would belong under two headings}
  - use: groups
    with: {by: category, a: category}

make:
  heading:
    use: groups
    with: {by: category, lists: item}
    jumble: no
    card: {layout: heading, title: =category, image: =category.picture}
  item:
    use: rows
    with: {apart: category}
    card: {layout: item, title: =item, image: =item.picture}

deck:
  color: "#15803d"
  size: 60 x 48 mm
  back: {symbol: squares-four}

sheet:
  players: Alone, or in a small group
  seconds: 25
  goal: Put every card under the heading that it belongs to.
  setup:
    - Lay the heading cards side by side. They are the ones with a folder on them.
    - Shuffle the other cards, and put them face down in a pile.
  play:
    - Take turns to pick up a card and read it aloud.
    - Say which heading it belongs to, and why. If the others agree, put it there.
    - If you cannot agree, put it aside, and come back to it at the end.
  ending: You have finished when every card is under a heading. Check them against the answer key.
  tip: Think of one more card for each heading.

key:
  columns: [=category, =item]
