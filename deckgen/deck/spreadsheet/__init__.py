"""The rows of a spreadsheet become the entries of a deck's cards."""
