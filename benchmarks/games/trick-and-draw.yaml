extends: standard-pack
title: Trick and Draw
rules:
  players: 2
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    trick: {seen_by: everyone, layout: row}
    taken: {per: player, seen_by: everyone}
  rounds:
    phases:
      deal: [{shuffle: deck}, {deal: 6}]
      play: {tricks: all, follow: suit, freely: yes, highest: rank, then: {each_player: {draw: 1}}}
  ranking: {most: "sum(me.taken, it.pips)"}
