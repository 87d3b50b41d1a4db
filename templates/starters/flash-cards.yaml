# Flash cards. Change anything here, save the file, and run `deckgen build` on this folder.
# A line that starts with # is a note, and is not printed. Indent with spaces, never with tabs.
title: Flash cards
language: en

# A colour's name, or a code in quotes, such as "#1c64c8".
color: teal

# The sizes are poker, bridge, mini, tarot and square. Add `landscape` to turn one on its side.
size: poker

# To keep the cards in a spreadsheet with the headings Front and Back, replace everything below
# with the line `cards: cards.xlsx`.
cards:
  # Each card starts with an id: a name of your choice with no spaces, which is not printed.
  nucleus:
    title: Nucleus
    back:
      text: Holds the cell's DNA.

  ribosome:
    title: Ribosome
    copies: 2
    back:
      # Stars make **bold** and *italic*.
      text: Builds **proteins** from amino acids.

  chloroplast:
    title: Chloroplast
    # An icon. For a picture, put its file in this folder and write `image: leaf.png`.
    symbol: leaf
    back:
      # CO~2~ lowers the 2, and Ca^2+^ raises the 2+.
      text: Uses light to make sugar from CO~2~ and H~2~O.

  membrane:
    # Text with a colon or a # in it needs "quotes".
    text: "True or false: every cell has a membrane."
    back:
      title: "True"
      # After a |, each indented line prints as a line of its own.
      text: |
        Plant cells have one too.
        It lies just inside the cell wall.
