# Dice, and points that count only once they are banked.
title: Pig
cards: {marker: {title: Marker}}
rules:
  players: {min: 2, max: 3}
  piles: {deck: {seen_by: nobody}}
  counters: {score: {per: player}, pot: {}}
  turn:
    while: true
    do:
      one_of:
        throw:
          - {roll: 1, name: die}
          - {if: die == 1, then: [{set: {pot: 0}}, end_turn], else: {add: {pot: die}}}
        bank: [{add: {me.score: pot}}, {set: {pot: 0}}, end_turn]
  win: me.score >= 50
