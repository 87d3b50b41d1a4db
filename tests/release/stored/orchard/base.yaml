title: Orchard
fields:
  weight: {type: number, title: Weight}
kinds:
  fruit: {title: Fruit, about: Grows on trees., color: green, symbol: acorn, corner: "{weight}", plays_to: basket}
  weather: {title: Weather, color: purple, symbol: lightning, layout: ticket}
cards: fruit.csv
