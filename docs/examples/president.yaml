extends: standard-pack
title: President
subtitle: Be the first to get rid of your cards, and keep the top seat.
rules:
  players: {min: 4, max: 6}
  seconds_per_turn: 4
  order: {rank: [3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace, 2]}
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    table: {seen_by: everyone, layout: row}
    discard: {seen_by: everyone, title: discard pile}
  counters:
    president: {holds: player}
    servant: {holds: player}
    last: {holds: player, lasts: round, title: last player to play}
    passed: {per: player, holds: yes-no, lasts: round}
    score: {per: player}
  terms:
    higher_set:
      given: cards
      is: count(cards) == count(table) and highest(cards, rank) > highest(table, rank)
    points:
      title: points for the round
      cases: {me.place == 1: 2, me.place == 2: 1, otherwise: 0}
  rounds:
    count: 3
    phases:
      deal: [{gather: deck}, {shuffle: deck}, {deal: all}]
      exchange:
        if: round > 1
        then:
          - {as: servant, do: {pass: 1, highest: rank, to: president}}
          - {as: president, do: {pass: 1, to: servant}}
      play:
        first: president if round > 1 else dealer.left
        until: count(still_in) == 1
        turns:
          - one_of:
              play:
                - choose: group
                  among: me.hand
                  how_many: 1 to 4
                  where: same(group, rank) and (count(table) == 0 or higher_set(group))
                - discard: table
                - {move: group, to: table}
                - set: {last: me}
                - each_player: {set: {me.passed: no}}
                - {if: count(me.hand) == 0, then: {go_out: me}}
              pass: [{require: count(table) > 0}, {set: {me.passed: yes}}]
          - if: all(only(still_in, it != last), it.passed)
            then: [{discard: table}, {next_turn: last}]
      score:
        - go_out: still_in
        - each_player:
            - add: {me.score: points}
            - {if: me.place == 1, then: {set: {president: me}}}
            - {if: me.place == count(players), then: {set: {servant: me}}}
  ranking: {most: me.score}
