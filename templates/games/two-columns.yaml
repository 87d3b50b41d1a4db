# What the games for a list of questions and answers share.
takes: two columns that match
columns:
  question:
    title: Question
    headings: [question, front, clue, prompt, pregunta, frage, السؤال]
    pictured: yes
  answer:
    title: Answer
    headings: [answer, back, solution, respuesta, réponse, antwort, الجواب, الإجابة]
finished:
  answer: answer
  question: question
  answer_headings: [I have, yo tengo, tengo, j'ai, j’ai, ich habe, لدي, معي, عندي]
  question_headings: [who has, quién tiene, quien tiene, qui a, wer hat, من لديه, من معه, من عنده]
  starts: [start, begin, first card, the first card, inicio, comienzo, début, départ, البداية]
  ends: [end, the end, finish, stop, last card, the last card, fin, final, ende, النهاية]
key:
  columns: [=question, =answer]
