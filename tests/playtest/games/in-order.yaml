# For one player, who has to lay the cards from the lowest up.
title: In Order
fields: {value: number}
traits:
  n:
    {1: {value: 1}, 2: {value: 2}, 3: {value: 3}, 4: {value: 4}, 5: {value: 5}, 6: {value: 6},
     7: {value: 7}, 8: {value: 8}, 9: {value: 9}, 10: {value: 10}, 11: {value: 11}, 12: {value: 12}}
cards:
  "c{n}": {for_each: [n], title: "{n}"}
rules:
  players: 1
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    row: {seen_by: everyone}
  setup: [{shuffle: deck}, {deal: 12}]
  turn: {play: me.hand, where: "it.value > highest(row, it.value)", to: row}
  win: count(me.hand) == 0
  end: not any(me.hand, it.value > highest(row, it.value))
