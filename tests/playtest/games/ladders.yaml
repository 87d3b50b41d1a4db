# Cooperative, and won only by keeping room on the piles.
title: Ladders
fields: {value: number}
traits:
  n:
    {1: {value: 1}, 2: {value: 2}, 3: {value: 3}, 4: {value: 4}, 5: {value: 5}, 6: {value: 6},
     7: {value: 7}, 8: {value: 8}, 9: {value: 9}, 10: {value: 10}, 11: {value: 11}, 12: {value: 12},
     13: {value: 13}, 14: {value: 14}, 15: {value: 15}, 16: {value: 16}, 17: {value: 17},
     18: {value: 18}, 19: {value: 19}, 20: {value: 20}}
cards:
  "c{n}": {for_each: [n], title: "{n}"}
rules:
  players: 2
  cooperative: yes
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    up: {seen_by: everyone}
    down: {seen_by: everyone}
  setup: [{shuffle: deck}, {deal: 8}]
  turn:
    - one_of:
        climb: {play: me.hand, where: count(up) == 0 or it.value > top(up).value, to: up}
        descend: {play: me.hand, where: count(down) == 0 or it.value < top(down).value, to: down}
      otherwise: end_game
    - draw: 1
  win: count(up) + count(down) >= 16
  ranking: {most: count(up) + count(down)}
