extends: standard-pack
title: Twenty-one
traits:
  rank: {jack: {pips: 10}, queen: {pips: 10}, king: {pips: 10}}
rules:
  players: {min: 2, max: 5}
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: everyone}
  counters: {score: {per: player}}
  terms: {total: "sum(me.hand, it.pips)"}
  rounds:
    count: 4
    phases:
      deal: [{gather: deck}, {shuffle: deck}, {deal: 2}]
      play:
        turns:
          - one_of: {twist: {draw: 1}, stick: {go_out: me}}
          - {if: total > 21, then: {go_out: me}}
      score:
        each_player:
          - {if: total <= 21, then: {add: {me.score: total}}}
          - {if: count(me.hand) >= 5 and total <= 21, then: {add: {me.score: 10}}}
  ranking: {most: me.score}
