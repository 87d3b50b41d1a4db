extends: standard-pack
title: Climb Together
rules:
  players: {min: 1, max: 3}
  cooperative: yes
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    discard: {seen_by: everyone}
    ladder: {per: suit, seen_by: everyone}
  terms:
    fitting: {given: card, is: "card.rank > top(ladder[card.suit]).rank"}
  setup: [{shuffle: deck}, {deal: 6}]
  turn:
    - one_of:
        climb: {play: me.hand, where: it.fitting, to: "ladder[it.suit]"}
        drop: {discard: 1}
    - draw: 1
  end: all(players, count(it.hand) == 0) or count(me.left.hand) == 0
  win: sum(every(suit), count(ladder[it])) >= 14
