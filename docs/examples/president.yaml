extends: standard-pack
title: President
subtitle: Be the first to get rid of your cards, and become president.
rules:
  players: {min: 4, max: 6}
  seconds_per_turn: 4
  order: {rank: [3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace, 2]}
  goal: Get rid of your cards before the others, by beating what was played last. You may pass, and still play later.
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    centre: {seen_by: everyone, layout: row, title: centre pile}
    discard: {seen_by: everyone, title: discard pile}
  counters:
    president: {holds: player}
    servant: {holds: player}
    last: {holds: player, lasts: round, title: owner of the centre pile}
    passed: {per: player, holds: yes-no, lasts: round}
    score: {per: player}
  terms:
    points: {title: points for the round, cases: {me.place == 1: 2, me.place == 2: 1, otherwise: 0}}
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
        first: dealer.left if round == 1 else president
        until: count(still_in) == 1
        turns:
          - one_of:
              lead:
                - require: count(centre) == 0
                - {choose: group, among: me.hand, how_many: 1 to 4, where: "same(group, rank)"}
                - {move: group, to: centre}
                - run: after_playing
              beat:
                - require: count(centre) > 0
                - choose: group
                  among: me.hand
                  how_many: count(centre)
                  where: same(group, rank) and all(group, it.rank > top(centre).rank)
                - discard: centre
                - {move: group, to: centre}
                - run: after_playing
              pass: [{require: count(centre) > 0}, {set: {me.passed: yes}}]
          - if: all(only(still_in, it != last), it.passed)
            then: [{discard: centre}, {next_turn: last}]
      score:
        each_player:
          if: me.out
          then: [{add: {me.score: points}}, {if: me.place == 1, then: {set: {president: me}}}]
          else: {set: {servant: me}}
  routines:
    after_playing:
      - set: {last: me}
      - each_player: {set: {me.passed: no}}
      - {if: count(me.hand) == 0, then: {go_out: me}}
  ranking: {most: me.score}
