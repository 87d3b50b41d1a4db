extends: two-columns
order: 3
title: Loop cards
about: “I have… Who has…?” goes once round the whole class
columns:
  answer: {prefers: short}
rows: {least: 2, most: 60, each_pupil: yes}
checks:
  - use: different
    with: {columns: [question, answer], amounts: yes, so: the loop could split}
words:
  have: I have…
  who: Who has…?

make:
  card:
    use: chain
    card:
      layout: loop
      panels:
        answer: {label: =words.have, title: =previous.answer, image: =previous.answer.picture}
        question: {label: =words.who, title: =question, image: =question.picture}

deck:
  color: "#1d5fc4"
  back: {symbol: arrows-clockwise}

sheet:
  players: The whole class
  seconds: 15
  goal: Work together to get through every card, as fast as you can.
  setup:
    - Shuffle the cards, and hand out **all** of them. Some of you may get more than one, or share.
    - Look at the top of your card, and think what question it could answer.
  play:
    - One pupil starts by reading the bottom of their card aloud. If a card says to start, begin with that one.
    - If the top of your card is the answer, call out “I have…” and read it.
    - Then read the bottom of your card, for someone else to answer, and turn it face down.
  ending: You have all won when the loop comes back to the first card, and no card is left out.
  tip: Time the loop. Then swap cards, and try to beat your time.

notes:
  each:
    if: each
    unless: [several, extra]
    text: There is exactly one card for each pupil.
  two:
    if: extra
    unless: several
    text:
      one: "{extra} pupil takes two cards: the first on your class list. Everyone else takes one."
      other: "{extra} pupils take two cards: the first {extra} on your class list. Everyone else takes one."
      count: extra
  several:
    if: several
    text:
      one: Every pupil takes {each} card.
      other: Every pupil takes {each} cards.
      count: each
  more:
    if: [several, extra]
    text:
      one: "{extra} pupil takes one more: the first on your class list."
      other: "{extra} pupils take one more: the first {extra} on your class list."
      count: extra
  sharing:
    if: sharing
    text:
      one: There are more pupils than cards, so {sharing} card is shared by two pupils.
      other: There are more pupils than cards, so {sharing} cards are shared by two pupils each.
      count: sharing
  crowd:
    if: crowd
    text: There are more pupils than cards, so each card is shared by a group of up to {crowd}.

key:
  text: The questions are in the order of the loop. The last leads back to the first.
  of: card
  columns: [=number, =question, =answer]
