format: 1
extends: standard-pack
title: Go Fish
subtitle: Ask, remember, and collect all four.
ages: 5+
credits: A traditional game, in our own words.

rules:
  players: {min: 2, max: 5}
  seconds_per_turn: 8
  goal: Collect the most **books**. A book is all four cards of one rank.

  piles:
    deck: {seen_by: nobody, title: stock, text: "Face down, in the middle."}
    hand: {per: player, seen_by: owner, text: Keep it secret.}
    books: {per: player, seen_by: everyone, text: Face up in front of you.}

  setup:
    - shuffle: deck
    - deal: 7 if count(players) < 4 else 5
      text: Deal 7 cards to each player, or 5 if there are four or more of you.
    - {as: players, do: {run: lay_books}, text: Anyone who was dealt a book lays it down.}

  turn:
    - if: count(me.hand) == 0
      then: {draw: 1}
      text: If your hand is empty, draw a card. If the stock is empty too, skip your turn.
    - one_of:
        ask:
          title: Ask for a rank
          text: >-
            Ask one player for a rank that you hold. They must give you all their cards of that
            rank. If they have none, they say “Go fish!” and you draw a card from the stock. If you
            get the rank, from them or from the stock, show it and take another turn.
          do:
            - choose: wanted
              among: every(rank)
              where: any(me.hand, it.rank == wanted)
            - {choose: target, among: opponents}
            - {take: all, from: target.hand, where: it.rank == wanted, name: given}
            - if: count(given) > 0
              then:
                - reveal: given
                - next_turn: me
              else:
                - {draw: 1, name: caught}
                - if: caught.rank == wanted
                  then:
                    - reveal: caught
                    - next_turn: me
      otherwise: []
    - {run: lay_books, text: Lay down any book that you have completed.}

  routines:
    lay_books:
      text: ""
      do:
        for_each: each
        among: every(rank)
        where: count(me.hand, it.rank == each) == 4
        do: {move: all, where: it.rank == each, to: me.books}

  end:
    when: count(deck) == 0 and all(players, count(it.hand) == 0)
    text: The game ends when every book has been laid down.
  ranking:
    - {most: count(me.books), text: The player with the most books wins. A tie is shared.}
