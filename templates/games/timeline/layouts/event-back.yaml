extends: game-answer
parts:
  seal: {icon: hourglass}
  title: {size: 28}
  text: {size: 13}
