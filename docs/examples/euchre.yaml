extends: standard-pack
title: Euchre
subtitle: Name trumps, and take three tricks of five with your partner.
fields: {shade: {type: tint, title: colour}}
traits:
  tint: [black, red]
  suit: {spades: {shade: black}, clubs: {shade: black}, hearts: {shade: red}, diamonds: {shade: red}}
  rank: {2: &none {copies: 0}, 3: *none, 4: *none, 5: *none, 6: *none, 7: *none, 8: *none}
rules:
  players: 4
  teams: 2
  seconds_per_turn: 5
  order: {rank: [9, 10, jack, queen, king, ace]}
  goal: Win tricks with your partner. The maker picks the trump suit, which beats the others, and needs three.
  piles:
    deck: {seen_by: nobody}
    offer: {seen_by: everyone, limit: 1, title: turned-up card}
    hand: {per: player, seen_by: owner}
    trick: {seen_by: everyone, layout: row}
    taken: {per: team, seen_by: nobody, title: won cards}
  counters:
    trumps: {holds: suit, lasts: round, title: trump suit}
    maker: {holds: player, lasts: round}
    tricks: {per: team, lasts: round}
    score: {per: team}
  terms:
    right_bower: {given: card, is: card is jack and card.suit == trumps}
    left_bower: {given: card, is: card is jack and card.suit != trumps and card.shade == trumps.shade}
    playing_suit: {given: card, cases: {card.left_bower: trumps, otherwise: card.suit}}
    strength:
      given: card
      cases: {card.right_bower: 8, card.left_bower: 7, otherwise: card.rank}
    points:
      title: points for the round
      cases:
        maker in team and me.tricks == 5 and maker.partner.out: 4
        maker in team and me.tricks == 5: 2
        maker in team and me.tricks >= 3: 1
        maker not in team and me.tricks >= 3: 2
        otherwise: 0
  rounds:
    until: any(players, it.score >= 10)
    phases:
      deal: [{gather: deck}, {shuffle: deck}, {deal: 5}, {draw: 1, to: offer}]
      first_bidding:
        each: 1
        until: trumps != nothing
        turns:
          one_of:
            order_it_up:
              - set: {trumps: offer.suit, maker: me}
              - {as: dealer, do: [{take: offer}, {move: 1, to: deck}]}
            pass: []
      second_bidding:
        each: 1
        until: trumps != nothing
        turns:
          one_of:
            name_trumps:
              - {choose: named_suit, among: every(suit), where: named_suit != offer.suit}
              - set: {trumps: named_suit, maker: me}
            pass: []
      play:
        - {if: trumps == nothing, then: end_round}
        - {as: maker, do: {one_of: {play_together: [], go_alone: {go_out: partner}}}}
        - {tricks: 5, follow: playing_suit, highest: strength, trumps: trumps, then: {add: {me.tricks: 1}}}
      score: {each_team: {add: {me.score: points}}}
  ranking: {most: me.score}
