format: 1
title: Standard Pack
subtitle: Four suits of thirteen cards.
cover: art/cover.svg
color: "#8c1d2f"
back: {image: art/back.svg}

fields:
  pips: {type: number, title: pips}

traits:
  suit:
    spades: {title: Spades, symbol: spade, color: "#1c1c24"}
    hearts: {title: Hearts, symbol: heart, color: "#c8202f"}
    diamonds: {title: Diamonds, symbol: diamond, color: "#c8202f"}
    clubs: {title: Clubs, symbol: club, color: "#1c1c24"}
  rank:
    ace: {title: Ace, corner: A, pips: 1}
    2: {corner: 2, pips: 2}
    3: {corner: 3, pips: 3}
    4: {corner: 4, pips: 4}
    5: {corner: 5, pips: 5}
    6: {corner: 6, pips: 6}
    7: {corner: 7, pips: 7}
    8: {corner: 8, pips: 8}
    9: {corner: 9, pips: 9}
    10: {corner: 10, pips: 10}
    jack: {title: Jack, corner: J, image: art/jack.svg}
    queen: {title: Queen, corner: Q, image: art/queen.svg}
    king: {title: King, corner: K, image: art/king.svg}

cards:
  "{rank}-of-{suit}":
    for_each: [suit, rank]
    title: "{rank} of {suit}"
    layout: playing-card
