# Tricks, with a bid that has to be met exactly.
extends: standard-pack
title: Exact
rules:
  players: 3
  order: {rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace]}
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    trick: {seen_by: everyone, layout: row}
    taken: {per: player, seen_by: nobody}
  counters:
    bid: {per: player, lasts: round}
    won: {per: player, lasts: round}
    score: {per: player}
  rounds:
    count: 3
    phases:
      deal: [{gather: deck}, {shuffle: deck}, {deal: 5}]
      bidding: {each: 1, turns: [{choose: number, among: 0 to 5}, {set: {me.bid: number}}]}
      play: {tricks: all, follow: suit, highest: rank, trumps: spades, then: {add: {me.won: 1}}}
      score: {each_player: {if: me.won == me.bid, then: {add: {me.score: 10 + me.won}}}}
  ranking: {most: me.score}
