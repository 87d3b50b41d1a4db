title: Courtiers
fields: {rank: {type: number, print: front}}
cards:
  page: {title: Page, rank: 1, copies: 6, when_played: {reveal: me.left.hand, to: me}}
  maid: {title: Maid, rank: 2, copies: 4, when_played: []}
  knight:
    title: Knight
    rank: 3
    copies: 3
    when_played: [{choose: target, among: opponents}, {as: target, do: [{discard: all}, {draw: 1}]}]
  duke: {title: Duke, rank: 5, copies: 2, when_played: []}
  queen: {title: Queen, rank: 8, when_played: {lose: me}}
rules:
  players: {min: 2, max: 4}
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner, limit: 2}
    discard: {seen_by: everyone}
  setup: [{shuffle: deck}, {deal: 1}]
  turn: [{draw: 1}, {play: me.hand}]
  end: count(deck) <= 1
  ranking: {most: "highest(me.hand, it.rank)"}
