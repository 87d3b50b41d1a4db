# A character or a goal: a picture, a few lines about it, and a table of its costs or needs.
# It suits a big card, where its smaller type is still easy to read.
extends: card
parts:
  header: {min_height: 10}
  badge: {width: 10, min_height: 10}
  corner: {size: 16, max_height: 6}
  emblem: {height: 7.4}
  title: {size: 14, max_height: 11}
  subtitle: {size: 7}
  scene: {min_height: 26}
  page: {gap: 0.8, padding: 1.6 1.6 2.6mm 1.6}
  label: {top: -4.2, size: 7, padding: 0.7 3.2}
  text: {size: 7, leading: 1.15}
  heading: {size: 7}
  tables: {gap: 0.35}
  row: {padding: 0.1 1.6 0.1 1}
  row-symbol: {width: 3}
  row-corner: {size: 7}
  row-title: {size: 7.25}
  row-number: {size: 8.5}
  flavor: {size: 7}

cases:
  no-summary:
    unless: text
    parts:
      tables: {gap: 0.5}
      heading: {size: 8}
      row: {padding: 0.4 1.6 0.4 1}
      row-symbol: {width: 3.8}
      row-title: {size: 9}
      row-number: {size: 11}
