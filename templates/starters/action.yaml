# A small game with action cards. Change anything here, save the file, and run `deckgen build` on
# this folder. A line that starts with # is a note. Indent with spaces, never with tabs.
title: Action game
subtitle: Gather food for the winter before the other squirrels do.
language: en
color: brown
ages: 7+

# Change a number here, and it changes in the rules and wherever a text says {enough}.
numbers:
  enough: 12

# The keys that this game's cards have, beyond the usual ones.
fields:
  energy: number

# A kind gives its look and its rules to all of its cards.
kinds:
  food:
    color: green
    symbol: acorn
    corner: "{energy}"
    text: Store this for **{energy} energy**.
    plays_to: store
  trick:
    color: purple
    symbol: lightning

# Each card starts with an id: a name of your choice with no spaces, which is not printed.
# For a picture, put its file in this folder and add `image: acorn.png`.
cards:
  seed: {kind: food, title: Seed, energy: 1, copies: 8}
  acorn: {kind: food, title: Acorn, energy: 2, copies: 12}
  walnut: {kind: food, title: Walnut, energy: 3, copies: 8}

  # A card with no `text` has its rule spelt out for it.
  forage:
    kind: trick
    title: Forage
    copies: 4
    when_played:
      - draw: 2

  raid:
    kind: trick
    title: Raid
    copies: 5
    text: Move a card from another player's store to yours.
    when_played:
      - {choose: victim, among: opponents, where: count(victim.store) > 0}
      # `against` gives that player the chance to react.
      - against: victim
        do:
          - {take: 1, from: victim.store, to: me.store}

  lookout:
    kind: trick
    title: Lookout
    copies: 3
    # {raid.title} prints that card's title, even after you rename it.
    text: When someone plays a {raid.title} on you, discard this to stop it.
    reaction: {before: raid, do: prevent}

# deckgen plays these rules to check that the game can be won, and writes the booklet from them.
# In a rule, `me` is the player whose turn it is.
rules:
  players: {min: 2, max: 4}
  seconds_per_turn: 10
  goal: Be the first to store {enough} energy.

  piles:
    deck: {seen_by: nobody, refill_from: discard}
    discard: {seen_by: everyone, title: discard pile}
    hand: {per: player, seen_by: owner}
    store: {per: player, seen_by: everyone}

  setup:
    - shuffle: deck
    - deal: 3

  turn:
    - draw: 1
    - one_of:
        play:
          - play: me.hand
      # With nothing to play, a player passes.
      otherwise: []

  win: sum(me.store, it.energy) >= enough
