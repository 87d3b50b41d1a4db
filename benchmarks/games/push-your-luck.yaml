title: Deep Dive
fields: {pearls: number}
cards:
  shell: {title: "{pearls} pearl", pearls: 1, copies: 14}
  clam: {title: "{pearls} pearls", pearls: 3, copies: 8}
  shark: {title: Shark, copies: 6}
rules:
  players: {min: 2, max: 4}
  piles:
    deck: {seen_by: nobody, refill_from: discard}
    net: {seen_by: everyone}
    discard: {seen_by: everyone}
  counters: {score: {per: player}}
  setup: {shuffle: deck}
  turn:
    - one_of:
        dive:
          - {draw: 1, to: net, name: catch}
          - {if: catch is shark, then: {discard: net}, else: {next_turn: me}}
        surface:
          - require: count(net) > 0
          - add: {me.score: "sum(net, it.pearls)"}
          - discard: net
  win: me.score >= 25
