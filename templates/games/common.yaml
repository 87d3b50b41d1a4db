# What every game starts from. docs/making-a-game.md explains the keys.
rows: {least: 1}
deck:
  subtitle: =game.title
  sets:
    cards: {title: =game.title}
  back: {layout: game-back, subtitle: =game.title}
notes:
  sets:
    if: long_list
    text:
      one: The list makes {sets} set. Each set is a whole game, with its own letter and colour.
      other: The list makes {sets} sets. Each set is a whole game, with its own letter and colour.
      count: sets
  groups:
    if: groups
    text:
      one: A class of {pupils} plays in {groups} group, with one set of cards for each group.
      other: A class of {pupils} plays in {groups} groups, with one set of cards for each group.
      count: groups
