order: 6
title: Quiz
about: Questions in front, and answers behind
takes: question, any options, answer
columns:
  question:
    title: Question
    headings: [question, front, prompt, statement, pregunta, frage, السؤال]
    pictured: yes
  options:
    many: yes
    least: 0
    most: 6
    headings: [option, choice, answer, wrong, wrong answer, incorrect, distractor, opción, choix]
  answer:
    title: Answer
    headings:
      [correct answer, right answer, correct, correct option, answer, back, key, solution,
       respuesta correcta, respuesta, bonne réponse, réponse, antwort, الجواب, الإجابة]
  why:
    optional: yes
    headings: [explanation, why, reason, feedback, explicación, explication, erklärung, الشرح]
rows: {most: 60, players: 6, each_player: 3, to_play: 2}
checks:
  - repeats
  - use: among
    with:
      answer: answer
      options: options
      wrong: [wrong, incorrect, distractor, false, faux, falsch, mauvaise]
words:
  question: Question
  answer: Answer
  attempt: Answer the top question of your pile.

make:
  question:
    use: rows
    card:
      layout: question
      subtitle: =words.question
      title: =question
      image: =question.picture
      panels: {option: =choices}
      back: {layout: game-answer, flash: yes, label: =letter, title: =right, image: =right.picture, text: =why}

deck:
  color: "#4338ca"
  rules:
    players: {min: 2, max: =seats}
    seconds_per_turn: 30
    piles:
      deck: {seen_by: everyone}
      questions: {per: player, seen_by: everyone}
      winnings: {per: player, seen_by: everyone}
      discard: {seen_by: everyone}
    setup:
      - shuffle: deck
      - {deal: count(deck) // count(players), to: questions}
    turn:
      attempt: =words.attempt
      chance: 60%
      then: {move: top(me.questions), to: me.winnings}
      else: {move: top(me.questions), to: discard}
    end: all(players, count(it.questions) == 0)
    ranking: {most: count(me.winnings)}

sheet:
  goal: Win the most cards, by answering their questions.
  setup:
    - Shuffle the cards with the questions on top. The answers are on the backs, so do not peek!
    - Deal the same number to each player, in a pile. Put any spare cards aside.
    - Choose who starts. Turns pass to the left.
  play:
    - On your turn, read the top question of your pile aloud, and say your answer.
    - Turn the card over. If you were right, keep it. If not, put it in the middle.
  ending: The game ends when every pile is used up. Whoever kept the most cards wins. A tie is shared.
  tip: Afterwards, try the cards in the middle again, all together.

key:
  columns: [=question, =letter, {shows: =right, title: =words.answer}]
