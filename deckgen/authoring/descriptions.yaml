# What an editor shows for each key, by the model that declares it or a model that inherits it.
# Only `deckgen schema` and `deckgen new` read this file. docs/deck-format.md repeats the first part.

DeckFile:
  title: The deck's name. It is printed on backs that have nothing else, and on the booklet.
  subtitle: A line under the title on the booklet's cover.
  about: A paragraph that introduces the game in the booklet.
  ages: Who the game is for, such as `10+`.
  language: The language that the deck is written in, such as `fr` or `pt-BR`. The default is `en`.
  cover: A picture for the booklet's cover.
  color: The colour of backs, and of cards that have no kind or colour of their own.
  fonts: The fonts for titles and for text.
  look: The design of flash cards, by name.
  icons: Pictures by name, for use in text as icons are.
  back: The back of every card that has none of its own. Text alone is its title.
  size: >-
    `poker` (the default), `bridge`, `mini`, `tarot` or `square`, which `landscape` may follow; or
    width and height, as in `70 x 120 mm`, in `mm`, `cm` or `in`.
  flip: The paper's edge to turn it over on, unless `--duplex` is given. The default is `long`.
  credits: Who made the game, as a paragraph or a list of them.
  cards: Each card under its id, in the order of printing; or the name of a spreadsheet of cards.
  table: How the spreadsheet under `cards` is read.
  kinds: Sorts of card. A kind hands down its keys to its cards, except `title` and `about`.
  traits: Properties with a fixed list of values, such as a suit. A value can hand down keys too.
  game: A ready-made game to make from the table, by name; or its `name`, with changes to it.
  pupils: The size of the class, for a ready-made game.
  seed: Another number jumbles a ready-made game in another way. The default is 0.
  fields: Extra keys that cards may have, such as a cost, each with its type.
  numbers: Named whole numbers, for use in both text and rules.
  sets: Groups of cards that print as separate files, each with its own size.
  rules: How the game is played, as steps that bots check, or in plain words that are only printed.
  variants: Named changes to the deck, chosen with `--variant`.
  guide: The teacher's guide.
  rulings: Gaps in the source of a game, and how this deck fills them.
  extends: A bundled deck's name, or a file in this folder, that this deck changes.
  format: The version of the deck format. The default, and the only one, is `1`.

Appearance:
  title: The heading.
  subtitle: A smaller line by the title. On a front, the default is the title of its kind.
  text: The main text. On a front, the default is its rules, spelt out.
  flavor: A remark or a fact, set apart from the text.
  label: A short tag, such as when to play the card.
  corner: A value in the corner, where it shows in a fanned hand.
  corner_unit: A small word that goes with the corner's value.
  image: A picture in the deck's folder.
  symbol: The name of an icon, such as `lightning`.
  color: A name such as `teal`, or a code in quotes, such as `"#1c64c8"`.
  layout: The name of the layout that arranges this side. `image` fills the card with the picture.
  image_bleed: How far the picture reaches past each edge of the card, if it has its own bleed, as in `3 mm`.
  qr: An address or other text, to print as a QR code.
  flash: Whether this is a side of a flash card, set in the deck's `look`. A table's fronts and backs are.

CardEntry:
  copies: How many to print. The default is 1, and 0 leaves the card out.
  back: This card's own back. Text alone is its title.
  kind: One of the deck's `kinds`.
  set: One of the deck's `sets`. The default is `cards`.
  about: More about the card, for the booklet only.
  for_each: Traits to make one card for each combination of. The id names each of them in braces.
  panels: Named areas of its front, such as the halves of a domino, for a layout that shows them.

PanelEntry:
  title: The words that it shows.
  label: A short tag, such as an option's letter.
  image: A picture in the deck's folder, or an emoji.
  marked: Whether the layout should set it apart.

TableEntry:
  front: The column for the fronts, by its heading or its letter.
  back: The column for the backs, or `none` to print everything in front.
  headings: Whether the first row is headings, if deckgen should not judge that.
  columns: For a column, what to read it as. Write `note`, `row`, or a heading such as `copies`.
  separator: What stands between the cells of a text file, such as `tab` or `"---"`.
  row_separator: What stands between its rows, if that is not a new line.
  html: Whether tags such as `<b>` in cells are HTML. The default is `no`.
  braces: Whether a `{name}` in a cell prints as typed if it names nothing. The default is an error.

FontsEntry:
  titles: The font for titles. `Rubik` (the default), `Noto Sans`, `Andika`, or one in the deck's `fonts` folder.
  text: The font for other text. `Noto Sans` (the default), `Rubik`, `Andika`, or one in that folder.

FieldEntry:
  type: "`number`, `decimal`, `numbers`, `yes-no`, `text`, `card`, `cards`, or the name of a kind or a trait."
  title: The field's name in tables and sentences.
  per: For `numbers`, the kind whose cards label the numbers, one each, in order.
  reverse: For a field that names a card, a placeholder by which that card lists those that name it.
  print: The side that lists it with its title, `front` or `back`; or `no`, for a note that nothing uses.
  unit: What a number or a decimal measures, such as `kg`. It prints after the value.

SetFormat:
  title: The set's name in the booklet and in the margin of its sheets.
  size: The size of its cards. The default is the deck's.
  flip: The paper's edge to turn it over on. The default is the deck's.

SetEntry:
  handout: Whether it is printed once for the class, on one side of ordinary paper, with no box.

VariantEntry:
  title: The variant's name in the booklet.
  text: What it changes, in words.
  change: Any keys of the deck, merged in as they are for `extends`.

GuideEntry:
  aims: What students should learn.
  introduction: How to introduce the game.
  lesson: The parts of a lesson, in order.
  questions: Questions to discuss afterwards.
  science: Where the game bends the facts.
  invented: The numbers and names that were made up.
  notes: Anything else that a teacher should know beforehand.

QuestionEntry:
  text: The question.
  answer: What a good answer would say.

LessonPart:
  minutes: How long this part takes.
  text: What to do in it.

RulingEntry:
  source: What the source says, or fails to say.
  play: What this deck does.
  why: The reason.

# The rules.

Behaviour:
  starts_in: The pile that the card starts in. The default is `deck`.
  discard_to: The pile that it is discarded to. The default is `discard`.
  plays_to: The pile where it stays once it is played.
  min_players: With fewer players than this, the card stays in the box.
  stands_for: The cards or kinds that it can stand in for, as a wildcard.
  when_played: The steps that happen when it is played.
  when_drawn: The steps that happen as soon as it is drawn.
  when_swapped: The steps that happen when a player gets it in a swap.
  reaction: Lets it be played out of turn, in answer to another card.

Reaction:
  before: The cards or kinds that it answers before they take effect.
  after: The cards or kinds that it answers once they have taken effect.
  if: A condition for playing it. `played` is the card that it answers, and `player` played that.
  do: The steps that happen.

RulesSection:
  players: How many can play. One number, or `min` and `max`.
  piles: Every place where cards can be, by name.
  counters: Values that change during the game, such as a score, by name.
  teams: How many teams there are. Their players sit alternately.
  cooperative: Whether all the players win or lose together.
  order: For a trait, its values from the lowest to the highest.
  terms: Named formulas, which the booklet defines once.
  first: Who has the first turn.
  rounds: The phases of each round, in place of `turn`.
  lose: When a player, `me`, loses.
  setup: The steps before the first turn.
  turn: The steps of a player's turn.
  end_of_turn: Steps that follow every turn, even one that was cut short.
  routines: Named lists of steps, to use with `run`.
  win: When a player, `me`, wins.
  end: When the game is over, and `ranking` decides it.
  ranking: How players are compared at the end. Each later entry breaks ties.
  goal: The aim of the game, for the booklet.
  turn_limit: After this many turns, a trial game counts as unfinished. The default is 10,000.
  seconds_per_turn: How long people take over a turn, for estimating the playing time.
  lesson_minutes: How long a game may last and still fit in a lesson.
  advice: What the bots of the trial games should aim at, besides winning.
  totals: How many cards a set, kind or card should have. A different count is an error.
  adjustable: The numbers that `deckgen balance` may change, each with its range.
  accept: The warnings of `deckgen check` that you mean, by their codes, each with your reason.
  recorded_win: A game that was won, saved by `deckgen play --record`, to show that a hard game can be.

Acceptance:
  why: Why the game is meant to be so. The report shows it.
  only: The cards, moves, piles or other names that it is accepted for. The default is all.

Adjustable:
  min: The lowest value to try.
  max: The highest value to try.
  keep: For a list of numbers, the positions that must not change, counting from 1.
  in_proportion: For a list of numbers, whether they must all grow and shrink together.

Advice:
  most: An amount of which more is better.
  fewest: An amount of which less is better.
  weight: What each unit is worth, in hundredths of a step towards winning. The default is 10.

Players:
  min: The fewest players.
  max: The most players.

Pile:
  seen_by: Who may look at its cards.
  per: "`player` gives each player such a pile, and a trait gives one to each of its values."
  refill_from: The pile that is shuffled to refill this one when it runs out.
  refill_keeps: How many cards stay on top of the pile that refills this one.
  many: Makes this many numbered piles, such as for melds.
  layout: How its cards lie. In a `row` or a `grid`, each can be pointed to.
  columns: How many cards wide a grid is.
  side: "`back` if its cards lie turned over, showing what only their backs print."
  limit: How many cards it may hold.
  title: Its name in the booklet.
  text: What the booklet says of it. Empty quotes leave it out.

Limit:
  max: The most cards.
  of: Counts only the cards of this kind or id.
  when_full: Whether one more card is forbidden, or replaces one that is there.

Counter:
  per: "`player`, `team` or a trait gives each such a counter."
  seen_by: Who may know it. The default is `everyone`.
  lasts: "`round` starts it afresh in each round."
  holds: "`number` (the default), `decimal`, `yes-no`, `player`, `card`, or the name of a trait."
  start: Its first value. The default is 0.
  min: Its lowest value.
  max: Its highest value.
  title: Its name in the booklet.
  text: What the booklet says of it. Empty quotes leave it out.

Rank:
  most: An amount of which more is better.
  fewest: An amount of which less is better.
  text: Your own words for the booklet.

Condition:
  when: The condition, such as `count(me.hand) == 0`.
  text: Your own words for the booklet.

Titled:
  title: Its name in the booklet.
  text: Your own words for the booklet, in place of the generated ones.
  do: The steps that it consists of.

Rounds:
  phases: The parts of a round, in order, each with its steps.
  count: How many rounds are played, at most.
  until: The game ends after a round when this holds.
  dealer: Which way the deal moves after each round. The default is `left`.

Definition:
  is: The formula.
  cases: Conditions, each with a value. The first that holds counts, and the last is `otherwise`.
  given: What it is worked out for, such as `card`, or names and their types.
  title: Its name in the booklet.
  text: What the booklet says it means.

Routine:
  given: The values that `run` hands to it, such as `card`, or names and their types.
