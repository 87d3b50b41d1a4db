# For early readers: large black letters with room between the lines, and nothing behind them.
# The line under a word shows which way up it goes, so that b is not taken for q.
extends: look-plain
parts:
  panel: {left: 3.2, right: 3.2, top: 3.2, bottom: 3.2, radius: 6, line_width: 1.6}
  page: {padding: 6.5 5.2}
  plate: {padding: 1.2}
  subtitle: {size: 11}
  title: {size: 60, leading: 1.25, color: black}
  rule: {width: 26, height: 1.3, radius: 0.65, fill: "#ff9f1c"}
  text: {size: 18, leading: 1.35, color: black}
  row-label: {size: 11}
  row-value: {size: 15, color: black}
  flavor: {size: 12, italic: no}

cases:
  captioned: {parts: {title: {size: 36}}}
  scanned: {parts: {title: {size: 36}}}
  sentences: {parts: {title: {size: 26, bold: no, leading: 1.35}}}
  sums: {parts: {title: {size: 28}}}
  headed: {parts: {title: {size: 30}}}
  listed: {parts: {title: {size: 28}}}
  sentence-and-text: {parts: &asked {title: {size: 19}}}
  sentence-and-rows: {parts: *asked}
  sentence-and-picture: {parts: *asked}
  notes: {parts: {row-label: {size: 10}}}
  mono: {parts: {panel: {line_width: 0.4}, rule: {height: 0.5}}}
  full: {parts: {panel: {radius: 3, line_width: 0.6}}}
  low-ink: {if: low ink, unless: mono, parts: {panel: {line_width: 0.7}}}
