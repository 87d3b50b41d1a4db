# A small game with one of everything that a booklet can show.
title: Pond Life
subtitle: Feed the heron
about: Gather what your habitat needs.
ages: 8+
color: "#0b8391"
credits: [Made for these tests.]
numbers: {hand_size: 3}
fields:
  needs: {type: cards, title: Needs}
  legs: {type: number, title: Legs}
  worth: {type: number, title: Worth}
rules:
  players: {min: 2, max: 4}
  piles:
    deck: {seen_by: nobody}
    discard: {seen_by: everyone}
    hand: {per: player, seen_by: owner}
  setup:
    - shuffle: deck
    - {deal: hand_size, from: deck, to: hand}
  turn:
    one_of:
      fish: {title: Go fishing, do: [{draw: 1}]}
      feed: {title: Feed a friend, do: [{play: me.hand}]}
  win: count(me.hand) == 0
  ranking: [{fewest: "sum(me.hand, it.worth)"}]
kinds:
  food: {title: Food, symbol: fish, about: Everything eats something.}
  habitat: {title: Habitat}
cards:
  reed: {kind: food, title: Reed, copies: 7, worth: 1, text: Bends in the wind.}
  snail: {kind: food, title: Snail, copies: 4, worth: 2, legs: 1, when_played: [{draw: 2}]}
  pike: {kind: food, title: Pike, copies: 2, worth: 9, min_players: 3, text: Eats the rest.}
  marsh: {kind: habitat, title: Marsh, needs: {reed: 3, snail: 1}}
  lake: {kind: habitat, title: Lake, needs: {reed: 5, pike: 2}}
guide:
  aims: [Draw a food web.]
  introduction: [Ask what lives in a pond.]
  lesson: [{minutes: 5, text: Introduce it.}, {minutes: 20, text: Play twice.}]
  questions: [Who eats the pike?]
  science: [Herons do not take turns.]
  invented: [Every recipe is ours.]
  notes: [Keep the cards dry.]
variants:
  drought:
    title: Drought
    text: Fewer reeds grow.
    change: {cards: {reed: {copies: 5}}}
rulings:
  ties: {source: It forgets ties., play: Share the win., why: It is kinder.}
