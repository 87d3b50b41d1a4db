title: Last Card
subtitle: Match the colour or the face, and be the first to run out of cards.
traits:
  colour: {red: {color: red}, yellow: {color: yellow}, green: {color: green}, blue: {color: blue}}
  face:
    {0: {copies: 1}, 1: {}, 2: {}, 3: {}, 4: {}, 5: {}, 6: {}, 7: {}, 8: {}, 9: {},
     skip: {corner: 🚫, when_played: {skip: next}},
     reverse: {corner: 🔄, when_played: [reverse, {if: count(players) == 2, then: {skip: next}}]},
     draw_two: {title: Draw Two, corner: "+2", when_played: [{as: next, do: {draw: 2}}, {skip: next}]}}
kinds: {plain: {title: Colour card, copies: 2, corner: "{face}"}, wilds: {title: Wild, copies: 4, color: black}}
cards:
  "{colour}-{face}": {for_each: [colour, face], kind: plain, title: "{colour} {face}"}
  wild: {title: Plain Wild, kind: wilds, when_played: [{choose: named, among: every(colour)}, {set: {called: named}}]}
  wild_four:
    title: Wild Draw Four
    kind: wilds
    corner: "+4"
    when_played: [
      {require: "not any(me.hand, it.colour == called)"}, {choose: named, among: every(colour)},
      {set: {called: named}}, {as: next, do: {draw: 4}}, {skip: next}]
rules:
  players: {min: 2, max: 5}
  seconds_per_turn: 5
  piles:
    deck: {seen_by: nobody, refill_from: discard, refill_keeps: 1}
    discard: {seen_by: everyone, title: discard pile}
    hand: {per: player, seen_by: owner}
  counters: {called: {holds: colour, title: colour to match}}
  terms:
    match: {given: card, is: card is wilds or card.colour == called or card.face == top(discard).face}
  setup:
    - shuffle: deck
    - deal: 7
    - {draw: 1, to: discard}
    - {while: top(discard) is wilds, do: {draw: 1, to: discard}}
    - set: {called: top(discard).colour}
  turn:
    one_of:
      play: {play: me.hand, where: it.match, to: discard}
      draw: [{draw: 1, name: new_card}, {may: {play: new_card, where: it.match, to: discard}}]
  end_of_turn: {if: top(discard) is plain, then: {set: {called: top(discard).colour}}}
  win: count(me.hand) == 0
