"""A static site of decks: pages, and kits to download. docs/publishing.md is the manual."""
