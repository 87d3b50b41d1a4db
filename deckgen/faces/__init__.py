"""A card and a layout become a drawn face. Lengths are in points, and y runs up."""
