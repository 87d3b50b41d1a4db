# The cards are in the spreadsheet named below, and this file says how they look.
# Change either, save it, and run `deckgen build` on this folder.
title: My cards
cards: cards.csv

# The language of the cards, such as en, es, fr or pt-BR.
language: en

# A colour's name, or a code in quotes, such as "#1c64c8".
color: blue

# Flash cards can be bright, plain, notebook or early, which is for early readers.
look: bright

# The sizes are poker, bridge, mini, tarot and square. Add `landscape` to turn one on its side.
size: poker

# Cards with no back of their own show the deck's title. For something else, remove the # below.
# back: {title: Quiz, symbol: question}
