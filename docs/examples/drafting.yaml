title: Market Day
subtitle: Keep one card, pass the rest, and fill the best basket.
fields: {points: number}
kinds:
  bread: {color: brown, corner: "{points}", text: Scores the number in its corner.}
  treat: {}
cards:
  roll: {title: Roll, kind: bread, points: 1, symbol: cookie, copies: 10}
  loaf: {title: Loaf, kind: bread, points: 2, symbol: bread, copies: 14}
  cake: {title: Cake, kind: bread, points: 3, symbol: cake, copies: 6}
  egg: {title: Egg, kind: treat, color: yellow, copies: 18, symbol: egg, text: Each pair scores 5.}
  cheese: {title: Cheese, kind: treat, color: orange, copies: 18, symbol: cheese, text: Each set of three scores 10.}
  flower: {title: Flower, kind: treat, color: pink, copies: 18, symbol: flower, text: "The most in a round scores 6, unless there is a tie."}
  honey: {title: Honey, kind: treat, color: red, copies: 12, symbol: jar, text: "Keep it. The most after the last round scores 8, unless there is a tie."}
rules:
  players: {min: 2, max: 4}
  seconds_per_turn: 20
  goal: Pick the cards that score well together, and have the highest score after the last round.
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    basket: {per: player, seen_by: everyone, layout: row}
    discard: {seen_by: everyone, title: discard pile}
  counters:
    score: {per: player}
  setup: {shuffle: deck}
  rounds:
    count: 3
    phases:
      deal: {deal: 8}
      draft:
        repeat: 8
        do:
          - at_once: {play: me.hand, to: me.basket}
          - at_once: {pass: all, to: [left, right]}
      score:
        - each_player:
            - add: {me.score: "sum(only(me.basket, it is bread), points)"}
            - add: {me.score: "5 * (count(me.basket, it is egg) // 2)"}
            - add: {me.score: "10 * (count(me.basket, it is cheese) // 3)"}
            - {if: "me == leader(players, count(it.basket, it is flower))", then: {add: {me.score: 6}}}
            - {if: "round == 3 and me == leader(players, count(it.basket, it is honey))", then: {add: {me.score: 8}}}
        - each_player: {discard: all, from: me.basket, where: it is not honey}
  ranking: {most: me.score}
