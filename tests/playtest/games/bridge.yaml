# Cooperative: gathering gains nothing by itself, and time is short.
title: The Bridge
cards: {day: {title: Day, copies: 18}}
rules:
  players: 2
  cooperative: yes
  piles: {deck: {seen_by: nobody}, discard: {seen_by: everyone}}
  counters: {wood: {}, rope: {}, spans: {}}
  turn:
    - {draw: 1, to: discard}
    - one_of:
        chop: {add: {wood: 1}}
        twist: {add: {rope: 1}}
        rest: []
        burn: [{require: wood > 0}, {add: {wood: -1}}]
        build: [{require: wood >= 2 and rope >= 1}, {add: {wood: -2, rope: -1, spans: 1}}]
  win: spans == 4
  end: count(deck) == 0
