extends: standard-pack
title: Old Maid
subtitle: Pair off your cards, and do not be left with the last queen.
cards: {queen-of-clubs: {copies: 0}}
rules:
  players: {min: 2, max: 5}
  goal: Get rid of all your cards. Whoever is left with the odd queen loses.
  piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, discard: {seen_by: everyone}}
  terms: {pairs: "in_sets(me.hand, rank, 2)"}
  setup:
    [{shuffle: deck}, {deal: all}, {each_player: {discard: pairs}},
     {go_out: players, where: count(it.hand) == 0}]
  turn:
    - {take: 1, from: previous.hand, at_random: yes}
    - discard: pairs
    - {go_out: players, where: count(it.hand) == 0}
  end: count(still_in) == 1
  ranking: {fewest: count(me.hand)}
