extends: standard-pack
title: Hearts
subtitle: Avoid the hearts and the Queen of Spades, or take them all.
rules:
  players: 4
  seconds_per_turn: 4
  order: {rank: [2, 3, 4, 5, 6, 7, 8, 9, 10, jack, queen, king, ace]}
  goal: Keep your score low. Each Heart that you win costs 1 and the Queen of Spades 13, unless you win all 26.
  piles:
    deck: {seen_by: nobody}
    hand: {per: player, seen_by: owner}
    trick: {seen_by: everyone, layout: row}
    taken: {per: player, seen_by: everyone, title: won cards}
  counters:
    score: {per: player}
  terms:
    penalty:
      given: card
      cases:
        card is queen-of-spades: 13
        card is hearts: 1
        otherwise: 0
    penalties: {title: penalty count, is: "sum(me.taken, it.penalty)"}
    points:
      title: points for the round
      cases:
        penalties == 26: 0
        any(opponents, it.penalties == 26): 26
        otherwise: penalties
  rounds:
    until: any(players, it.score >= 100)
    phases:
      deal: [{gather: deck}, {shuffle: deck}, {deal: 13}]
      pass:
        at_once: {pass: 3, to: [left, right, across, nobody]}
      play:
        tricks: all
        opens_with: 2-of-clubs
        follow: suit
        highest: rank
        avoid:
          - first_trick and (it is hearts or it is queen-of-spades)
          - leading and it is hearts and not any(players, any(it.taken, it is hearts or it is queen-of-spades))
      score:
        each_player: {add: {me.score: points}}
  ranking: {fewest: me.score}
