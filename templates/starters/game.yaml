# The cards are made from the spreadsheet named below, and this file says how.
# Change either, save it, and run `deckgen build` on this folder.
title: My game
cards: cards.csv

# `deckgen list --games` shows the others.
game: pairs

# The language of the cards and the rules, such as en, es, fr or ar.
language: en

# A colour's name, or a code in quotes, such as "#1c64c8".
color: blue

# The look can be bright, plain, notebook or early, which is for early readers.
look: bright

# To use any of the lines below, remove its #.

# The size of the class.
# pupils: 28

# Another number jumbles the cards in another way.
# seed: 1

# The size of the cards, and what is on their backs.
# size: 80 x 80 mm
# back: {title: Class 7B, symbol: star}

# Changes to the rules of a game that bots play. They try it, and the rules sheet follows.
# rules: {players: {min: 2, max: 3}}

# To reword the rules sheet, write the `game` line above like this instead:
#   game:
#     name: pairs
#     sheet: {tip: Say each word aloud in Spanish.}
