# A finished face: the picture fills the card, and its edges go on into the bleed.
needs: image
omits: title
parts:
  picture: {picture: image, fit: cover}
