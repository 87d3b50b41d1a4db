# Small marks that lie on top of any front: the table whose set it belongs to, its pile when the
# backs are not printed, and the fewest players that it is used with.
parts:
  table: &tag
    left: 3
    bottom: 1.5
    width: fit
    arrange: row
    gap: 0.6
    radius: 2
    padding: 0.3 1.3
    fill: white
    line: edge
    line_width: 0.25
    if: table
  table-icon: &icon {in: table, icon: picnic-table, width: 2.9 mm}
  table-number: &words {in: table, text: table, width: fit, size: 7, bold: yes, leading: 1.1, max_height: 3}

  others: {left: 24%, right: 3, bottom: 1.5, arrange: row, align: end, gap: 0.8}
  pile: {<<: *tag, in: others, if: pile, left: 0, bottom: 0, fill: card, line: white}
  pile-icon: {<<: *icon, in: pile, icon: stack, color: white}
  pile-name: {<<: *words, in: pile, text: pile, color: white}
  players: {<<: *tag, in: others, if: players, left: 0, bottom: 0}
  players-icon: {<<: *icon, in: players, icon: users}
  players-number: {<<: *words, in: players, text: players}

cases:
  beside-the-index:
    if: layout playing-card
    parts:
      others: {right: 13}
  low-ink:
    if: low ink
    parts:
      pile: {line: card}
