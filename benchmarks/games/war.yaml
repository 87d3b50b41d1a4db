extends: standard-pack
title: High Card
rules:
  players: 2
  piles:
    deck: {seen_by: nobody}
    shown: {per: player, seen_by: everyone, limit: 1}
    discard: {seen_by: everyone}
  counters: {score: {per: player}}
  setup: {shuffle: deck}
  rounds:
    until: count(deck) == 0
    phases:
      show: {deal: 1, to: shown}
      score:
        - each_player: {if: me.shown.rank > next.shown.rank, then: {add: {me.score: 1}}}
        - each_player: {discard: me.shown}
  ranking: {most: me.score}
