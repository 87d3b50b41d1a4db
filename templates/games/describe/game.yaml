order: 11
title: Describe it
about: Explain a word without saying the forbidden ones
takes: word, then forbidden words
columns:
  word:
    headings: [word, term, key word, palabra, mot, wort, الكلمة]
    pictured: yes
  forbidden:
    many: yes
    least: 0
    most: 10
    usual: 2
    prefers: words
    headings: [forbidden, forbidden word, forbidden words, banned, don't say, do not say, prohibida, interdit]
rows: {most: 60, players: 8, to_play: 4}
checks:
  - use: different
    with: {columns: word, warn: yes, so: it will be easy to guess the second time}
  - use: listed
    with: {column: forbidden, of: forbidden words}
words:
  forbidden: Do not say
  attempt: Describe the word until your team guesses it.

make:
  word:
    use: rows
    card:
      layout: describe
      title: =word
      image: =word.picture
      label: =words.forbidden
      panels: {forbidden: =forbidden}

deck:
  color: "#0e7490"
  back: {symbol: chat-circle-dots}
  numbers: {seconds: 30}
  rules:
    players: 4
    teams: 2
    seconds_per_turn: 45
    piles:
      deck: {seen_by: nobody}
      words: {per: team, seen_by: nobody}
      winnings: {per: team, seen_by: everyone}
      discard: {seen_by: everyone}
    setup:
      - shuffle: deck
      - {move: count(deck) // 2, from: deck, to: me.words}
      - {move: count(me.words), from: deck, to: left.words}
    turn:
      attempt: =words.attempt
      chance: 60%
      then: {draw: 1, from: me.words, to: me.winnings}
      else: {draw: 1, from: me.words, to: discard}
    end: all(players, count(it.words) == 0)
    ranking: {most: count(me.winnings)}

sheet:
  players: Two teams, of 2 to 4 each
  goal: Help your team to guess the most words.
  setup:
    - Make two teams. Shuffle the cards, and deal them face down into two equal piles, one for each team. Put any spare card aside.
    - Choose which team starts. Teams take turns, with a new speaker each time.
  play:
    - The speaker takes the top card of their pile, and shows it only to the other team.
    - one: The speaker has {seconds} second to describe the big word. They must not say it, or any of the forbidden words.
      other: The speaker has {seconds} seconds to describe the big word. They must not say it, or any of the forbidden words.
      count: seconds
    - If their team guesses it, they keep the card. If time runs out, or the speaker says one of those words, the card goes in the middle.
  ending: The game ends when both piles are used up. The team with the most cards wins. A tie is shared.
  tip: For an easier game, let the speaker use the forbidden words as hints.
