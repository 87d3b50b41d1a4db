extends: standard-pack
title: Scopa
subtitle: Capture cards that add up, and sweep the table.
fields: {pips: {title: value}, prime: {type: number, title: primiera value}}
traits:
  rank:
    ace: {prime: 16}
    2: {prime: 12}
    3: {prime: 13}
    4: {prime: 14}
    5: {prime: 15}
    6: {prime: 18}
    7: {prime: 21}
    8: {copies: 0}
    9: {copies: 0}
    10: {copies: 0}
    jack: {pips: 8, prime: 10}
    queen: {pips: 9, prime: 10}
    king: {pips: 10, prime: 10}
rules:
  players: 2
  seconds_per_turn: 8
  goal: Capture cards from the table, and score for what you capture. A card that can capture must. Clearing the table is a sweep, and scores at once.
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    table: {seen_by: everyone, layout: row}
    taken: {per: player, seen_by: everyone, title: captured cards}
  counters:
    last: {holds: player, lasts: round, title: last player to capture}
    score: {per: player}
  terms:
    best_prime: {title: best card, given: suit, is: "highest(only(me.taken, it.suit == suit), it.prime)"}
    primiera:
      cases:
        different(me.taken, suit) < 4: 0
        otherwise: sum(every(suit), best_prime(it))
    cards_left: {title: cards left to play, is: "count(deck) + sum(players, count(it.hand))"}
  rounds:
    until: any(players, it.score >= 11) and leader(players, it.score) != nobody
    phases:
      deal:
        - {gather: deck}
        - {shuffle: deck}
        - {deal: 3}
        - {draw: 4, to: table}
      play:
        until: cards_left == 0
        turns:
          - {choose: card, among: me.hand}
          - one_of:
              match:
                - {choose: twin, among: table, where: twin.pips == card.pips}
                - {take: [card, twin], to: me.taken}
                - set: {last: me}
              add_up:
                - require: not any(table, it.pips == card.pips)
                - {choose: catch, among: table, how_many: 2 or more, where: "sum(catch, it.pips) == card.pips"}
                - {take: catch + card, to: me.taken}
                - set: {last: me}
            otherwise: {move: card, to: table}
          - {if: count(table) == 0 and cards_left > 0, then: {add: {me.score: 1}}}
          - {if: "all(players, count(it.hand) == 0) and count(deck) > 0", then: {deal: 3}}
      score:
        - {as: last, do: {take: table, to: me.taken}}
        - each_player:
            - {if: count(me.taken) > 20, then: {add: {me.score: 1}}}
            - {if: "count(me.taken, it is diamonds) > 5", then: {add: {me.score: 1}}}
            - {if: 7-of-diamonds in me.taken, then: {add: {me.score: 1}}}
            - {if: primiera > next.primiera, then: {add: {me.score: 1}}}
  ranking: {most: me.score}
