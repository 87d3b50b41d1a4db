extends: game-word
parts:
  band: {hide: no}
  band-icon: {icon: megaphone, color: "#ffd230"}
  sticker: {hide: yes}
