extends: game-word
parts:
  band: {hide: no}
  band-icon: {icon: question, color: "#ffd230"}
  sticker: {hide: yes}
  scene: {fill: pale card, pattern_color: light card, padding: 2}
  plate: {font: text, bold: yes, size: 17, leading: 1.2, min_height: 36}
  options: {in: page, arrange: column, gap: 0.8, bottom: 1}
  option: {in: options, repeat: panels, arrange: row, gap: 1.6, radius: 3.6, fill: white, padding: 0.7 1.6 0.7 0.7}
  option-letter: {in: option, text: label, width: 6, height: 6, shape: oval, fill: "#ffd230", font: titles, size: 11,
                  leading: 1, align: center, color: deep card}
  option-picture: {in: option, picture: image, height: 10}
  option-words: {in: option, text: title, alike: yes, size: 11.5, leading: 1.12}
cases:
  sentences: {parts: {plate: {size: 15}}}
  with-options: {if: panels, parts: {plate: {size: 13.5, min_height: 0, grow: 1}, picture: {min_height: 16}}}
  pictured-options: {if: [panels, image], parts: {plate: {grow: 0, size: 11.5}}}
  light:
    parts:
      option: {line: card, line_width: 0.25}
      option-letter: {fill: none, line: card, color: dark card}
  full:
    parts:
      band: {padding: 0 2}
      options: {gap: 0.5}
      option: {padding: 0.3 1 0.3 0.5, radius: 2.4}
      option-letter: {width: 4.2, height: 4.2, size: 8}
