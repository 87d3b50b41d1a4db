extends: standard-pack
title: Goofspiel
subtitle: Bid in secret for one prize after another.
fields: {pips: {title: value}}
traits:
  suit:
    spades: {starts_in: spade_pile}
    clubs: {starts_in: club_pile}
    hearts: {copies: 0}
  rank: {jack: {pips: 11}, queen: {pips: 12}, king: {pips: 13}}
rules:
  players: 2
  seconds_per_turn: 20
  goal: Win the most valuable prizes by bidding higher than the other player. Equal bids win nothing.
  piles:
    spade_pile: {seen_by: everyone}
    club_pile: {seen_by: everyone}
    deck: {seen_by: nobody, title: prize deck}
    prize: {seen_by: everyone, limit: 1}
    hand: {per: player, seen_by: owner}
    bid: {per: player, seen_by: everyone, limit: 1}
    discard: {seen_by: everyone, title: discard pile}
  counters:
    score: {per: player}
  setup:
    - shuffle: deck
    - {as: dealer, do: {take: club_pile}}
    - {as: dealer.left, do: {take: spade_pile}}
  rounds:
    count: 13
    dealer: stays
    phases:
      prize: {draw: 1, to: prize}
      bid:
        at_once: {play: me.hand, to: me.bid}
      score:
        - each_player:
            if: me.bid.pips > next.bid.pips
            then: {add: {me.score: prize.pips}}
        - discard: prize
        - each_player: {discard: me.bid}
  ranking: {most: me.score}
