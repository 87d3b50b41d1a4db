extends: standard-pack
title: Old Maid
cards: {queen-of-clubs: {copies: 0}}
rules:
  players: {min: 2, max: 5}
  piles: {deck: {seen_by: nobody}, hand: {per: player, seen_by: owner}, discard: {seen_by: everyone}}
  setup: [{shuffle: deck}, {deal: all}, {each_player: {run: discard_pairs}}]
  turn: [{take: 1, from: previous.hand, at_random: yes}, {run: discard_pairs}]
  routines:
    discard_pairs:
      - while: sets(me.hand, rank, 2) > 0
        do: [{choose: pair, among: me.hand, how_many: 2, where: "same(pair, rank)"}, {discard: pair}]
      - {go_out: players, where: count(it.hand) == 0}
  end: count(still_in) == 1
  ranking: {fewest: count(me.hand)}
