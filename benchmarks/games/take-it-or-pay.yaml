title: Take It or Pay
fields: {cost: {type: number, print: front}}
cards:
  small: {title: Small Bill, cost: 3, copies: 6}
  middle: {title: Bill, cost: 8, copies: 6}
  big: {title: Big Bill, cost: 15, copies: 4}
rules:
  players: {min: 3, max: 5}
  piles:
    deck: {seen_by: nobody}
    offer: {seen_by: everyone, limit: 1}
    bills: {per: player, seen_by: everyone}
  counters: {coins: {per: player, start: 5}, pot: {}}
  setup: [{shuffle: deck}, {draw: 1, to: offer}]
  turn:
    one_of:
      refuse: [{require: me.coins > 0}, {add: {me.coins: -1, pot: 1}}]
      accept:
        - {move: offer, to: me.bills}
        - add: {me.coins: pot}
        - set: {pot: 0}
        - {draw: 1, to: offer}
  end: count(offer) == 0
  ranking: {fewest: "sum(me.bills, it.cost) - me.coins"}
