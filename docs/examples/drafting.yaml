title: Market Day
subtitle: Keep one card, pass the rest, and fill the best basket.
fields: {coins: {type: number, title: worth}}
kinds: {bread: {color: brown}}
cards:
  roll: {title: Roll, kind: bread, coins: 1, copies: 10, text: "Worth {coins} point."}
  loaf: {title: Loaf, kind: bread, coins: 2, copies: 14, text: "Worth {coins} points."}
  cake: {title: Cake, kind: bread, coins: 3, copies: 6, text: "Worth {coins} points."}
  egg: {title: Egg, color: yellow, copies: 18, text: Each pair is worth 5 points.}
  cheese: {title: Cheese, color: orange, copies: 18, text: Each set of three is worth 10 points.}
  flower: {title: Flower, color: pink, copies: 18, text: The player with the most gets 6 points.}
  honey: {title: Honey, color: red, copies: 12, text: "Keep it. At the end, the most gets 8 points."}
rules:
  players: {min: 2, max: 4}
  seconds_per_turn: 20
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    basket: {per: player, seen_by: everyone, layout: row}
    discard: {seen_by: everyone, title: discard pile}
  counters:
    score: {per: player}
  terms:
    flowers: count(me.basket, it is flower)
    jars: {title: honey jars, is: "count(me.basket, it is honey)"}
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
            - add: {me.score: "sum(me.basket, it.coins)"}
            - add: {me.score: "5 * (count(me.basket, it is egg) // 2)"}
            - add: {me.score: "10 * (count(me.basket, it is cheese) // 3)"}
            - {if: "me == leader(players, it.flowers)", then: {add: {me.score: 6}}}
            - {if: "round == 3 and me == leader(players, it.jars)", then: {add: {me.score: 8}}}
        - each_player: {discard: all, from: me.basket, where: it is not honey}
  ranking: {most: me.score}
