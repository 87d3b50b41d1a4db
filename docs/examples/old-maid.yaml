extends: standard-pack
title: Old Maid
subtitle: Do not be left with the odd queen.
cards: {queen-of-clubs: {copies: 0}}
rules:
  players: {min: 2, max: 5}
  seconds_per_turn: 6
  goal: Go out by pairing off your cards, such as two 7s. Whoever is left with the odd queen loses.
  piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, discard: {seen_by: everyone, title: discard pile}}
  terms: {pairs: "in_sets(me.hand, rank, 2)"}
  setup:
    [{shuffle: deck}, {deal: all}, {each_player: {discard: pairs}},
     {go_out: players, where: count(it.hand) == 0}]
  turn:
    - {take: 1, from: previous.hand, at_random: yes}
    - discard: pairs
    - {go_out: players, where: count(it.hand) == 0}
    - {if: count(still_in) == 1, then: {win: "only(players, it.out)"}}
