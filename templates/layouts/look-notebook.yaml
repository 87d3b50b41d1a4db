# A note taped to squared paper. The squares run off the card, so drift does not show.
extends: look-plain
parts:
  ground: {pattern: grid, pattern_color: light card}
  panel: {hide: yes}
  page: {padding: 8 5 6 5}
  header: {width: fit, radius: 1, fill: white, padding: 0.5 1.5, bottom: 1.5}
  plate: {grow: 0, min_height: 50, radius: 0.6, fill: "#fff3ad", padding: 3 2.4, gap: 2}
  sticker: {hide: no, top: -5.6, width: 20, height: 5.2, shape: ribbon, fill: bright card}
  title: {color: deep card}
  rule: {hide: yes}

cases:
  back:
    parts:
      page: {padding: 8 5 6 5}
      plate: {fill: white, line: light card, line_width: 0.3}
      sticker: {fill: "#ffd230"}
  wide: {parts: {page: {padding: 7 7 5.5 7}, plate: {min_height: 40}}}
  with-picture: {if: image, parts: &photo {plate: {grow: 1, fill: white, line: light card}}}
  with-code: {if: qr code, parts: *photo}
  square: {if: square, parts: {plate: {min_height: 40}}}
  low-ink:
    if: low ink
    parts:
      plate: {fill: none, line: card, line_width: 0.25}
      sticker: {fill: white, line: card, line_width: 0.25}
  low-ink-back: {if: [low ink, back side], parts: {plate: {line: none}, sticker: {hide: yes}}}
  no-ornament: {if: little room, parts: {sticker: {hide: yes}, plate: {padding: 0.6}}}
