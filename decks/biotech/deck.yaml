format: 1
title: Design a Bacterium
subtitle: Pick a problem. Build the microbe that solves it. Watch your colleagues.
about: >-
  Give a bacterium a new gene, and it can make a medicine, sense a poison or eat a pollutant. Each
  of you leads a research team with a problem to solve. You need the right **bacterium**, the right
  **gene**, and enough **time**, **money** and **culture medium**, and so do your rivals.
ages: 10+
cover: art/cover.svg
color: "#0f4c4a"
credits:
  - >-
    This kit follows the rules of a teaching game about synthetic biology, whose text names no
    author. The words, the pictures and the title are ours, and its makers have not reviewed or
    endorsed them.
  - The original rules give no card counts and no recipes, so all of those numbers are ours.

sets:
  cards: {title: Cards, flip: long}

numbers:
  hand_size: 6
  dealt: 2
  of_each_general: 2
  most_objectives: 2

fields:
  needs: {type: cards, title: Needs}
  quick: {type: yes-no, title: Quick}

rules:
  players: {min: 2, max: 5}
  seconds_per_turn: 30
  lesson_minutes: 30
  totals: {cards: 112, objective: 10, bacterium: 15, gene: 20, resource: 39}
  goal: >-
    Be the first to have everything that your objective needs on the table in front of you: its
    bacterium, its gene, and its {time.title}, {money.title} and {medium.title}.

  piles:
    objectives:
      seen_by: nobody
      title: Objective deck
      text: Face down. After the deal, only Public funding takes a card from it.
    specific:
      seen_by: nobody
      refill_from: specific-discard
      title: Specific deck
      text: Face down. It holds the bacteria and the genes.
    general:
      seen_by: nobody
      refill_from: general-discard
      title: General deck
      text: Face down. It holds {time.title}, {money.title}, {medium.title} and {biobrick.title}.
    actions:
      seen_by: nobody
      refill_from: action-discard
      title: Action deck
      text: Face down. It holds the sabotage and improvement cards.
    specific-discard: {seen_by: everyone, title: Specific discard pile, text: ""}
    general-discard: {seen_by: everyone, title: General discard pile, text: ""}
    action-discard: {seen_by: everyone, title: Action discard pile, text: ""}
    hand:
      per: player
      seen_by: owner
      limit: hand_size
      text: Keep it secret. It never holds more than {hand_size} cards.
    project:
      per: player
      seen_by: everyone
      limit: most_objectives
      text: Your objective, face up for all to see. You can never discard it.
    bench:
      per: player
      seen_by: everyone
      limit:
        - {of: bacterium, max: "1 + count(me.bench, it is bench-space)", when_full: replace}
        - {of: gene, max: "1 + count(me.bench, it is bench-space)", when_full: replace}
        - {of: time, max: of_each_general}
        - {of: money, max: of_each_general}
        - {of: medium, max: of_each_general}
        - {of: biobrick, max: 1}
        - {of: bench-space, max: 1}
      text: >-
        The resources that you have played, face up in front of you. There is room for one
        bacterium, one gene, one {biobrick.title}, and {of_each_general} each of {time.title},
        {money.title} and {medium.title}.

  setup:
    - note: Sort the cards by their backs into four decks.
    - {shuffle: objectives, text: "Shuffle each deck, and put it face down in the middle."}
    - {shuffle: specific, text: ""}
    - {shuffle: general, text: ""}
    - {shuffle: actions, text: ""}
    - note: >-
        Leave room for a face-up discard pile beside the Specific, General and Action decks. When
        one of these decks runs out, shuffle its own discard pile to make a new one.
    - deal: dealt
      from: specific
      text: Deal each player {dealt} Specific, {dealt} General and {dealt} Action cards, face down.
    - {deal: dealt, from: general, text: ""}
    - {deal: dealt, from: actions, text: ""}
    - {deal: 1, from: objectives, to: project, text: Deal each player one objective face up.}
    - note: Whoever last ate a yoghurt goes first.

  turn:
    - &play
      any_number_of:
        resource:
          title: Play a resource
          text: >-
            Put it on your bench. A new bacterium or gene pushes the old one onto the discard pile.
            Any other resource can be played only if there is room for it.
          do:
            play: me.hand
            where: it is bacterium or it is gene or it is resource
        action:
          title: Play an action
          text: >-
            Do what it says, then discard it. Only Extension of bench space stays on your bench.
            Cards with an explosion sign are **quick**: they are played only in answer to another
            card, on anyone's turn, and end with drawing one card, as they say.
          do:
            play: me.hand
            where: it is sabotage or it is improvement
    - may:
        - {choose: unwanted, among: me.hand}
        - discard: unwanted
      text: You may then discard one card from your hand.
    - &refill
      repeat: hand_size - count(me.hand)
      do: {run: draw_one}
      text: >-
        Draw until you hold {hand_size} cards. Take each one from the Specific, General or Action
        deck, as you like.

  routines:
    draw_one:
      text: ""
      do:
        one_of:
          specific:
            title: Draw from the Specific deck
            do: [{require: can_draw(specific)}, {draw: 1, from: specific}]
          general:
            title: Draw from the General deck
            do: [{require: can_draw(general)}, {draw: 1, from: general}]
          action:
            title: Draw from the Action deck
            do: [{require: can_draw(actions)}, {draw: 1, from: actions}]
        otherwise: []

  win:
    when: any(me.project, covers(me.bench, it.needs))
    text: >-
      You win as soon as, on your own turn, your bench holds all that one of your objectives needs.
      Cards in your hand do not count.
  ranking:
    - fewest: lowest(me.project, missing(me.bench, it.needs))
      text: If the lesson ends first, whoever is the fewest cards short of an objective wins. A tie is shared.

kinds:
  objective:
    title: Objective
    about: The problem that your team must solve, and the resources that it takes.
    starts_in: objectives
    discard_to: box
    layout: profile
    color: "#1f5fae"
    symbol: target
    back: {title: Objective, image: art/back-objective.svg, color: "#1f5fae"}

  bacterium:
    title: Bacterium
    about: The living factory. Each one suits two of the objectives.
    copies: 3
    starts_in: specific
    discard_to: specific-discard
    plays_to: bench
    color: "#25864a"
    symbol: health-bacteria
    back: &specific {title: Specific resource, image: art/back-specific.svg, color: "#25864a"}

  gene:
    title: Gene
    about: The new instruction for your bacterium. Each one suits a single objective.
    copies: 2
    starts_in: specific
    discard_to: specific-discard
    plays_to: bench
    color: "#7a3fc0"
    symbol: dna
    back: *specific

  resource:
    title: General resource
    about: Every project needs these.
    copies: 12
    starts_in: general
    discard_to: general-discard
    plays_to: bench
    color: "#b86a00"
    symbol: flask
    back: {title: General resource, image: art/back-general.svg, color: "#b86a00"}

  sabotage:
    title: Sabotage
    about: >-
      Play these on your own turn. Some of them hit you too. Only {espionage.title} can touch a
      {biobrick.title}.
    copies: 2
    starts_in: actions
    discard_to: action-discard
    color: "#c22f3d"
    symbol: skull
    back: &action {title: Action, image: art/back-action.svg, color: "#c22f3d"}

  improvement:
    title: Improvement
    about: >-
      These help or protect you. A protection covers only the player who plays it, and works even
      against your own sabotage.
    copies: 2
    starts_in: actions
    discard_to: action-discard
    color: "#0b8391"
    symbol: shield-check
    back: *action

cards:
  blood-substitute:
    kind: objective
    title: Make a blood substitute
    image: art/blood-substitute.svg
    needs: {e-coli: 1, haemoglobin: 1, time: 1, money: 2, medium: 2}
  detect-arsenic:
    kind: objective
    title: Detect arsenic
    image: art/detect-arsenic.svg
    needs: {e-coli: 1, arsr-lacz: 1, time: 2, money: 2, medium: 1}
  oil-spill:
    kind: objective
    title: Clean up an oil spill
    image: art/oil-spill.svg
    needs: {p-putida: 1, alkb: 1, time: 2, money: 1, medium: 2}
  detoxify-mercury:
    kind: objective
    title: Detoxify mercury
    image: art/detoxify-mercury.svg
    needs: {p-putida: 1, mera: 1, time: 2, money: 2, medium: 1}
  digest-pet:
    kind: objective
    title: Digest PET plastic
    image: art/digest-pet.svg
    needs: {b-subtilis: 1, petase: 1, time: 2, money: 1, medium: 2}
  hyaluronic-acid:
    kind: objective
    title: Make hyaluronic acid
    image: art/hyaluronic-acid.svg
    needs: {b-subtilis: 1, hasa: 1, time: 1, money: 2, medium: 2}
  ethylene:
    kind: objective
    title: Make ethylene from CO~2~
    image: art/ethylene.svg
    needs: {synechocystis: 1, efe: 1, time: 2, money: 2, medium: 1}
  isoprene:
    kind: objective
    title: Make isoprene from CO~2~
    image: art/isoprene.svg
    needs: {synechocystis: 1, isps: 1, time: 2, money: 1, medium: 2}
  calm-gut:
    kind: objective
    title: Calm gut inflammation
    image: art/calm-gut.svg
    needs: {l-lactis: 1, il-10: 1, time: 1, money: 2, medium: 2}
  sweet-protein:
    kind: objective
    title: Make a sweet protein
    image: art/sweet-protein.svg
    needs: {l-lactis: 1, brazzein: 1, time: 1, money: 2, medium: 2}

  e-coli:
    kind: bacterium
    title: "*Escherichia coli*"
    image: art/e-coli.svg
    text: The workhorse of the lab. It comes from the gut, and can double in twenty minutes.
  p-putida:
    kind: bacterium
    title: "*Pseudomonas putida*"
    image: art/p-putida.svg
    text: A tough soil dweller that thrives among chemicals that would kill most cells.
  b-subtilis:
    kind: bacterium
    title: "*Bacillus subtilis*"
    image: art/b-subtilis.svg
    text: It pumps out the proteins that it makes, and sleeps through hard times as a spore.
  synechocystis:
    kind: bacterium
    title: "*Synechocystis*"
    image: art/synechocystis.svg
    text: A blue-green bacterium that lives on sunlight and carbon dioxide, as a plant does.
  l-lactis:
    kind: bacterium
    title: "*Lactococcus lactis*"
    image: art/l-lactis.svg
    text: It turns milk into cheese, so people have been eating it safely for centuries.

  haemoglobin:
    kind: gene
    title: Haemoglobin
    image: art/haemoglobin.svg
    text: Makes the red protein that carries oxygen in your blood.
  arsr-lacz:
    kind: gene
    title: "*arsR–lacZ*"
    image: art/arsr-lacz.svg
    text: A switch that senses arsenic, joined to a gene that turns a test dye blue.
  alkb:
    kind: gene
    title: "*alkB*"
    image: art/alkb.svg
    text: Makes an enzyme that takes the first bite out of the long chains in oil.
  mera:
    kind: gene
    title: "*merA*"
    image: art/mera.svg
    text: Makes an enzyme that turns dissolved mercury into a less harmful form.
  petase:
    kind: gene
    title: PETase
    image: art/petase.svg
    text: Makes an enzyme that cuts up the plastic of drinks bottles.
  hasa:
    kind: gene
    title: "*hasA*"
    image: art/hasa.svg
    text: Makes an enzyme that spins hyaluronic acid, the gel that cushions your joints.
  efe:
    kind: gene
    title: "*efe*"
    image: art/efe.svg
    text: Makes an enzyme that gives off ethylene, the raw material of many plastics.
  isps:
    kind: gene
    title: "*ispS*"
    image: art/isps.svg
    text: Makes a tree's enzyme for isoprene, the building block of rubber.
  il-10:
    kind: gene
    title: IL-10
    image: art/il-10.svg
    text: Makes a human signal that tells the immune system to calm down.
  brazzein:
    kind: gene
    title: Brazzein
    image: art/brazzein.svg
    text: Makes a protein from a West African fruit, hundreds of times sweeter than sugar.

  time:
    kind: resource
    title: Time
    symbol: hourglass
    image: art/time.svg
    text: Your bench has room for **{of_each_general}** {title} cards.
    flavor: Most experiments have to be done more than once.
  money:
    kind: resource
    title: Money
    symbol: coins
    image: art/money.svg
    text: Your bench has room for **{of_each_general}** {title} cards.
    flavor: Equipment, chemicals and people all have to be paid for.
  medium:
    kind: resource
    title: Culture medium
    image: art/medium.svg
    text: Your bench has room for **{of_each_general}** {title} cards.
    flavor: The broth or jelly that bacteria feed on.
  biobrick:
    kind: resource
    title: Biobrick
    symbol: puzzle-piece
    copies: 3
    image: art/biobrick.svg
    stands_for: [time, money, medium]
    text: Counts as **any one** {time.title}, {money.title} or {medium.title}. One at a time.
    flavor: A standard piece of DNA, as used in the iGEM competition.
    about: It has a place of its own on your bench, and you need not say what it stands for.

  espionage:
    kind: sabotage
    title: Industrial espionage
    copies: 3
    image: art/espionage.svg
    text: "**Steal** a bacterium, a gene or a {biobrick.title} from another bench, and put it on yours."
    about: >-
      A stolen bacterium or gene replaces your own if there is no room for both. You cannot steal a
      {biobrick.title} if you already have one.
    when_played:
      - {choose: target, among: opponents}
      - choose: loot
        among: target.bench
        where: (it is bacterium or it is gene or it is biobrick) and fits(it, me.bench)
      - against: target
        do: {move: loot, to: me.bench}

  research-swap:
    kind: sabotage
    title: Research swap
    image: art/research-swap.svg
    text: "**Swap** your objective with another player's."
    about: It is one for one. If either of you has two objectives, you choose which.
    when_played:
      - {choose: target, among: opponents}
      - {choose: gift, among: me.project}
      - {choose: prize, among: target.project}
      - against: target
        do: {swap: gift, with: prize}

  contamination:
    kind: sabotage
    title: Contamination
    image: art/contamination.svg
    text: Choose another player. They lose one **{medium.title}** from their bench.
    when_played:
      - {choose: target, among: opponents, where: "any(target.bench, it is medium)"}
      - against: target
        do: {discard: 1, from: target.bench, where: it is medium}

  whoopsie:
    kind: sabotage
    title: Antibiotic whoopsie
    image: art/whoopsie.svg
    text: Everyone, you included, loses **all the bacteria** on their bench.
    when_played:
      against: players
      do: {discard: all, from: target.bench, where: it is bacterium}

  power-outage:
    kind: sabotage
    title: Power outage
    image: art/power-outage.svg
    text: Everyone, you included, loses one **{time.title}** from their bench.
    when_played:
      against: players
      do: {discard: 1, from: target.bench, where: it is time}

  expense:
    kind: sabotage
    title: Unexpected expense
    image: art/expense.svg
    text: Everyone, you included, loses one **{money.title}** from their bench.
    when_played:
      against: players
      do: {discard: 1, from: target.bench, where: it is money}

  bench-space:
    kind: improvement
    title: Extension of bench space
    image: art/bench-space.svg
    plays_to: bench
    text: Keep this on your bench. You now have room for **two bacteria and two genes**.
    about: >-
      Either bacterium can go with either gene. Your room for general resources stays the same, and
      you cannot play a second extension.

  bioeconomy:
    kind: improvement
    title: Bioeconomy
    copies: 3
    image: art/bioeconomy.svg
    text: Take **any resource** from the Specific or General discard pile into your hand.
    when_played:
      - {choose: find, among: specific-discard + general-discard}
      - take: find

  public-funding:
    kind: improvement
    title: Public funding
    image: art/public-funding.svg
    text: Look through the Objective deck and take a **second objective**. Either one can win.
    about: You can never have more than {most_objectives} objectives.
    when_played:
      - require: count(me.project) < most_objectives
      - {choose: grant, among: peek(objectives)}
      - {move: grant, to: me.project}

  lucky-shot:
    kind: improvement
    title: Lucky shot
    quick: yes
    image: art/lucky-shot.svg
    text: Just after another player plays a resource, **take it** for your own bench. Draw a card.
    about: >-
      You must have room for it, though a bacterium or gene may replace your own. If several players
      want it, the first one clockwise from the player gets it, and the others keep their cards.
    reaction:
      after: [bacterium, gene, resource]
      if: played in player.bench and fits(played, me.bench)
      do:
        - {move: played, to: me.bench}
        - run: draw_one

  generator:
    kind: improvement
    title: Back-up generator
    quick: yes
    image: art/generator.svg
    text: When anyone plays {power-outage.title}, **keep your {time.title}**. Draw a card.
    reaction:
      before: power-outage
      if: any(me.bench, it is time)
      do: &protect [prevent, {run: draw_one}]

  antibiotic-resistance:
    kind: improvement
    title: Antibiotic resistance
    quick: yes
    image: art/antibiotic-resistance.svg
    text: When anyone plays {whoopsie.title}, **keep your bacteria**. Draw a card.
    reaction:
      before: whoopsie
      if: any(me.bench, it is bacterium)
      do: *protect

  savings:
    kind: improvement
    title: Savings
    quick: yes
    image: art/savings.svg
    text: When anyone plays {expense.title}, **keep your {money.title}**. Draw a card.
    reaction:
      before: expense
      if: any(me.bench, it is money)
      do: *protect

guide:
  aims:
    - Explain that a gene is an instruction for a protein, and can work in another species.
    - Give examples of problems that engineered bacteria might help to solve.
    - Say why the choice of bacterium matters as much as the choice of gene.
    - Describe what else research depends on, and what can go wrong in a laboratory.
  introduction:
    - >-
      Ask where the insulin for people with diabetes comes from. Most is made by bacteria or yeast
      that were given the human gene for it.
    - >-
      Hold up a bacterium and a gene. The bacterium is a living factory, and the gene is a new
      instruction for it. Together they can do a job that neither could do alone.
    - >-
      Show an objective, and lay out what it needs. Point out that an idea is not enough: it also
      takes time, money and food for the bacteria.
    - >-
      Play one turn with an open hand: lay down resources, play an action, discard, and draw back
      up. Show a card with an explosion sign, and say that it is played in answer to another card.
  lesson:
    - {minutes: 5, text: Give the introduction.}
    - {minutes: 3, text: "Form tables of {players.min} to {players.max}, and set up."}
    - {minutes: 30, text: "Play. Tables that finish early deal new objectives and start again."}
    - {minutes: 10, text: "Have each winner explain their design, then discuss the questions."}
    - {minutes: 2, text: Sort the cards by their backs and count them.}
  questions:
    - text: What did your gene make, and how would that have solved your problem?
      answer: >-
        Each gene card names what it makes, which is nearly always a protein. PETase, for example,
        makes an enzyme that cuts plastic into pieces that can be used again.
    - text: Why might a gut medicine use a cheese bacterium, and an oil clean-up a soil bacterium?
      answer: >-
        The bacterium has to live, and do no harm, where the job is. People already eat the cheese
        bacterium safely, and the soil bacterium survives oily chemicals.
    - text: What held you up most? Do you think it is the same for real researchers?
      answer: >-
        Answers vary. Real researchers also run short of time and money, and lose cultures to
        contamination. Their commonest setback is an experiment that does not work, not a rival.
    - text: >-
        Would you release an engineered bacterium into the sea? What would you want to know first?
      answer: >-
        Either view can be argued. Ask whether it would spread, harm other living things or pass its
        gene on, whether it could be stopped, and who should decide.
    - text: In the game, {antibiotic-resistance.title} is good news. When is it bad news?
      answer: >-
        When bacteria that cause disease have it, because the medicine then no longer cures the
        infection. Bacteria can also pass resistance genes to each other.
    - text: >-
        Real teams often share their parts and results. How would you change the game to reward
        that?
      answer: >-
        Players might trade cards, draw a card for each one that they give away, or all win together
        when every objective is met. Let a table try its rule.
  science:
    - One gene is rarely enough. Most real designs need several, and switches to control them.
    - A gene can work in many bacteria. The game ties each objective to one that suits it.
    - Most of these projects have worked in a laboratory. Few are in everyday use.
    - Haemoglobin is built from more than one gene, and alone it is not a safe substitute for blood.
    - A real Biobrick is a standard piece of DNA. It saves work, but it is not food, time or money.
    - The game leaves out safety tests and permits, which take years.
  invented:
    - The number of copies of every card is ours.
    - >-
      So are the ten objectives and their recipes. The bacteria and genes are real, but the amounts
      of {time.title}, {money.title} and {medium.title} say nothing about real projects.
  notes:
    - >-
      Espionage and sabotage are there for the fun of the game. In real science they would end a
      career.

variants:
  as-written:
    title: As first written
    text: >-
      Nobody may discard, and the Action deck is never reshuffled. These are the original rules.
      They can freeze with every hand full of cards that cannot be played, so they are for study
      and not for a lesson.
    change:
      rules:
        piles:
          actions:
            refill_from:
        turn: [*play, *refill]

rulings:
  discarding:
    source: There is no way to discard.
    play: You may discard one card before you refill your hand.
    why: A hand of cards that cannot be played would otherwise stay that way for ever.
  action-deck:
    source: Only the resource decks are reshuffled.
    play: Each deck has its own discard pile, which is reshuffled when the deck is empty.
    why: The actions would otherwise run out for good.
  dealing:
    source: Each player is dealt two cards from every deck.
    play: They come from the three decks that are not objectives.
    why: That makes a full hand, and the objective is dealt separately.
  lipid-rafts:
    source: Industrial espionage steals “lipid rafts”, which are not in the game.
    play: It steals a {biobrick.title}.
    why: The rules for that card say that it can be stolen.
  quick-cards:
    source: Quick cards are known only by their explosion sign.
    play: They are {lucky-shot.title} and the three protections. You draw a replacement at once.
    why: These are the cards that answer another card.
  lucky-shot:
    source: Lucky shot goes to whoever is fastest.
    play: It comes right after the play, in clockwise order, and there must be room for the card.
    why: A race for the discard pile starts arguments.
  protections:
    source: It does not say whom a protection covers.
    play: Only its holder, even against their own sabotage.
    why: Each one speaks of your own cards.
  biobrick:
    source: It does not say whether a Biobrick takes up the room of another resource.
    play: It has its own place, and fills one general need.
    why: It has a limit of its own.
  bench-space:
    source: It does not say how long an extension lasts, or how its cards are paired.
    play: It stays. Either bacterium goes with either gene, and the general limits do not change.
    why: No objective needs more general resources than a bench already holds.
  bioeconomy:
    source: Bioeconomy takes a card from a single discard pile.
    play: It takes from either resource discard pile, into your hand.
    why: Each deck has its own.
  two-objectives:
    source: It does not say where a second objective comes from, or how two are swapped.
    play: Public funding takes an undealt one, up to {most_objectives}. A swap is one for one.
    why: Nobody is then left without an objective.
  winning:
    source: A player wins on having obtained all the cards.
    play: They must be on your bench, on your own turn.
    why: Resources count only once they are played.
  out-of-time:
    source: It does not say who wins an unfinished game.
    play: Whoever is the fewest cards short.
    why: Lessons end.
