# The usual back, with the letter of its set.
extends: back
parts:
  middle: {gap: 2, padding: 6}
  medal: {width: 40, height: 40}
  disc: {padding: 7}
  subtitle: {size: 11}
  set: {in: plate, text: corner, font: titles, size: 15, leading: 1, align: center, color: white}
cases:
  square: {parts: {medal: {width: 24, height: 24, padding: 1.1}, disc: {padding: 4}, title: {size: 15}}}
  wide: {parts: {medal: {width: 30, height: 30}, disc: {padding: 5.5}}}
  low-ink: {parts: {subtitle: {color: dark card}, set: {color: dark card}}}
  plain: {if: look plain, parts: &bare {glow: {hide: yes}, plate: {fill: none}, disc: {fill: none, pattern: none}}}
  notebook: {if: look notebook, parts: *bare}
