extends: standard-pack
title: Rummy
subtitle: Lay down sets and runs, and be the first to empty your hand.
fields: {pips: {title: value}}
traits:
  rank: {jack: {pips: 10}, queen: {pips: 10}, king: {pips: 10}}
rules:
  players: {min: 2, max: 4}
  seconds_per_turn: 15
  goal: Lay down your cards in melds of three or more. Cards left in your hand count against you.
  piles:
    deck: {seen_by: nobody, title: stock}
    discard: {seen_by: everyone, title: discard pile}
    hand: {per: player, seen_by: owner}
    melds: {seen_by: everyone, many: 17, layout: row}
  counters:
    score: {per: player}
  terms:
    book: {title: set, given: cards, is: "same(cards, rank)"}
    sequence: {title: run, given: cards, is: "same(cards, suit) and run(cards, rank)"}
    meld: {given: cards, is: book(cards) or sequence(cards)}
  rounds:
    until: any(players, it.score >= 100)
    phases:
      deal:
        - gather: deck
        - shuffle: deck
        - {if: count(players) == 2, then: {deal: 10}, else: {deal: 7}}
        - {draw: 1, to: discard}
      play:
        until: count(deck) == 0 or any(players, count(it.hand) == 0)
        turns:
          one_of:
            draw: [{draw: 1}, {run: melding}, {if: count(me.hand) > 0, then: {discard: 1}}]
            pick_up:
              - {take: top(discard), name: picked}
              - run: melding
              - if: count(me.hand) > 1
                then: {discard: 1, where: it != picked}
                else: {if: count(me.hand) == 1, then: {discard: 1}}
      score:
        each_player: {add: {me.score: "sum(me.hand, pips)"}}
  routines:
    melding:
      any_number_of:
        lay_down:
          - {choose: group, among: me.hand, how_many: 3 or more, where: meld(group)}
          - {move: group, to: melds}
        lay_off:
          - {choose: card, among: me.hand}
          - {choose: pile, among: melds, where: count(pile) > 0 and meld(pile + card)}
          - {move: card, to: pile}
  ranking: {fewest: me.score}
