title: Quiz Race
kinds: {question: {}}
cards:
  france: {kind: question, title: Capital of France?, back: {text: Paris}}
  peru: {kind: question, title: Capital of Peru?, back: {text: Lima}}
  kenya: {kind: question, title: Capital of Kenya?, back: {text: Nairobi}}
  japan: {kind: question, title: Capital of Japan?, back: {text: Tokyo}}
  egypt: {kind: question, title: Capital of Egypt?, back: {text: Cairo}}
  italy: {kind: question, title: Capital of Italy?, back: {text: Rome}}
rules:
  players: {min: 2, max: 3}
  piles:
    deck: {seen_by: nobody}
    won: {per: player, seen_by: everyone}
  setup: {shuffle: deck}
  turn:
    attempt: Answer the top card.
    chance: 60%
    then: {draw: 1, to: me.won}
    else: {move: top(deck), to: deck, under: yes}
  end: count(deck) == 0
  ranking: {most: count(me.won)}
