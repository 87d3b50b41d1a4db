format: 1
title: Going Viral!
subtitle: Be the virus. Break in, copy yourself, and get out first.
about: >-
  A virus cannot make anything by itself, so it takes over a living cell. In this game each of you
  is a different virus, and you are all after the same host. Collect **ATP**, the cell's energy, and
  spend it on the stages of an infection, while fevers, medicines and your rivals get in the way.
ages: 10+
cover: art/cover.svg
color: "#2a2466"
back: {title: Going Viral!, image: art/back.svg}
credits:
  - &original >-
    *Going Viral!* was created by BioBus Inc. This kit follows its home-print rules, version 3.0
    (2020), in our own words and pictures. BioBus Inc. has not reviewed or endorsed it.
  - >-
    The original rules give a single stage cost: {retrovirus.costs.1} ATP for the
    {retrovirus.title}'s {receptor.title}. Every other cost is ours, and so is the size of the big
    cards.

sets:
  cards: {title: Deck cards, flip: long}
  big-cards: {title: Virus and stage cards, size: 3.5 x 5 in, flip: short}

numbers:
  stages_to_win: 5
  redraw_cost: 5
  redraw_limit: 3
  antibiotic_draws: 2

fields:
  atp: {type: number, title: ATP}
  treats: {type: virus, title: Treats, reverse: treatment}
  costs: {type: numbers, title: Cost in ATP, per: stage}
  step: {type: number, title: Stage}

rules:
  players: {min: 2, max: 5}
  seconds_per_turn: 7
  lesson_minutes: 30
  totals: {cards: 120, atp-card: 76, treatment: 23, special: 21, virus: 5, stage: 21}
  adjustable:
    influenza.costs: {min: 10, max: 70}
    lyssavirus.costs: {min: 10, max: 70}
    filovirus.costs: {min: 10, max: 70}
    flavivirus.costs: {min: 10, max: 70}
    retrovirus.costs: {min: 10, max: 70, keep: 1}
  goal: >-
    Be the first to buy all {stages_to_win} stages of an infection, in order: **{receptor.title}**,
    **{entry.title}**, **{replicate.title}**, **{assemble.title}** and **{budding.title}**. You pay
    for them with the ATP on the cards in your hand.

  piles:
    deck:
      seen_by: nobody
      refill_from: discard
      text: >-
        Face down, in the middle. When it runs out, shuffle the discard pile and turn it over to
        make a new deck.
    discard:
      seen_by: everyone
      title: discard pile
      text: Face up, beside the deck. The small cards that you play, spend or discard go here.
    hand:
      per: player
      seen_by: owner
      text: Keep it secret. You may hold any number of cards.
    virus:
      per: player
      seen_by: everyone
      limit: 1
      text: Face up in front of you. It shows what each stage costs you, and what treats you.
    stages:
      per: player
      seen_by: everyone
      text: The stage cards that you have bought, face up in a row beside your virus.
    supply:
      seen_by: everyone
      title: stage piles
      text: >-
        Face up, in the middle. Take a stage from here when you buy it, and put it back if you lose
        it.
    viruses: {seen_by: nobody, title: spare viruses, text: ""}
    resolving: {seen_by: everyone, title: cards in play, text: ""}

  setup:
    - shuffle: deck
      text: >-
        Shuffle the small cards (Energy, Treatment and Special) together, and put them face down in
        the middle. This is the deck.
    - note: >-
        Sort the stage cards into {stages_to_win} face-up piles, in order from {receptor.title} to
        {budding.title}.
    - shuffle: viruses
      text: Mix the virus cards face down.
    - deal: 1
      from: viruses
      to: virus
      text: >-
        Each player takes one without looking, and turns it face up. Put any that are left over back
        in the box.
    - note: Nobody has any cards in hand yet. Whoever had a cold most recently goes first.

  turn:
    one_of:
      draw:
        title: Draw a card
        text: >-
          Take the top card of the deck. If it says **Hold**, keep it in your hand. If it says
          **Immediate Play**, show it and do what it says at once.
        do:
          - require: can_draw(deck)
          - draw: 1
      play:
        title: Play a card
        text: >-
          Play a treatment, an {antiviral.title} or a {gene-exchange.title} from your hand against
          another player, then discard it. A treatment works only on the virus that it names, and
          never on yourself.
        do:
          - play: me.hand
      buy:
        title: Buy your next stage
        text: >-
          Your virus card shows the cost. Discard cards worth at least that much ATP, and take the
          stage card. Any card with an ATP value can be spent. You get no change.
        do:
          - pay: me.virus.costs[count(me.stages)]
            with: atp
          - run: advance
      redraw:
        title: Redraw
        text: >-
          Pay {redraw_cost} ATP (no change). Then discard up to {redraw_limit} other cards, and draw
          as many new ones, one at a time. You need more than one card in your hand to do this.
        do:
          - require: count(me.hand) > 1
          - {pay: redraw_cost, with: atp}
          - {discard: redraw_limit, or_fewer: yes, name: discarded}
          - draw: count(discarded)
    otherwise: []

  end_of_turn:
    # A fever can end the turn in the middle of an antibiotic's draws.
    - {discard: resolving, text: ""}

  routines:
    advance:
      text: ""
      do:
        - move: 1
          from: supply
          where: it.step == count(me.stages) + 1
          to: me.stages

  win:
    when: count(me.stages) == stages_to_win
    text: The first player to buy **{budding.title}** leaves the cell and wins at once.
  ranking:
    - most: count(me.stages)
      text: If the lesson ends first, the player with the most stages wins.
    - most: sum(me.hand, it.atp)
      text: In a tie, the most ATP in hand wins. Players who are still tied share the win.

kinds:
  atp-card:
    title: Energy
    about: ATP is the fuel of every living cell. Save these cards up to buy stages.
    color: "#f5a50b"
    symbol: lightning
    label: Hold
    corner: "+{atp}"
    corner_unit: ATP
    text: Spend this as **{atp} ATP**.

  treatment:
    title: Treatment
    about: >-
      Each treatment works on one virus. Playing it is your move for the turn: that player must hand
      you the card in their hand with the highest ATP value, of whatever kind, and they choose if
      there is a tie. If the virus is your own, or nobody has it, the card is only worth its ATP.
    color: "#0b8391"
    symbol: pill
    label: Hold
    corner: "+{atp}"
    corner_unit: ATP
    text: |-
      Play on the **{treats}** player to steal their highest ATP card.
      Or spend this as **{atp} ATP**.
    when_played:
      - {choose: target, among: opponents, where: target.virus == card.treats}
      - against: target
        do:
          - {take: 1, from: target.hand, where: it.atp > 0, highest: atp}

  special:
    title: Special
    about: >-
      **Hold** cards wait in your hand. **Immediate Play** cards act as soon as you draw them, even
      in the middle of other draws.
    color: "#7a3fc0"
    symbol: sparkle
    label: Hold
    corner: "+{atp}"
    corner_unit: ATP

  virus:
    title: Virus
    about: This is who you are. Viruses that more treatments can hit pay less for their stages.
    set: big-cards
    starts_in: viruses
    layout: profile
    color: "#c92d55"
    symbol: virus
    label: "Treatment: {treatment}"
    back: {title: Virus, image: art/back.svg}

  stage:
    title: Stage
    about: >-
      Buy these in order. There is only one {budding.title} to race for, as only the winner needs it.
    set: big-cards
    starts_in: supply
    copies: 5
    color: "#25864a"
    symbol: flag-banner
    corner: "{step}"
    subtitle: Stage {step} of {stages_to_win}
    back: {title: Stage, image: art/back.svg}

cards:
  atp-2:
    kind: atp-card
    title: Spark
    atp: 2
    copies: 8
    image: art/atp-2.svg
    flavor: Breaking down one glucose without oxygen gains a cell just two ATP.
  atp-4:
    kind: atp-card
    title: Energy Boost
    atp: 4
    copies: 18
    image: art/atp-4.svg
    flavor: ATP is short for adenosine triphosphate.
  atp-5:
    kind: atp-card
    title: Full Charge
    atp: 5
    copies: 23
    image: art/atp-5.svg
    flavor: Cells recharge their used ATP again and again, like a battery.
  atp-10:
    kind: atp-card
    title: Power Surge
    atp: 10
    copies: 14
    image: art/atp-10.svg
    flavor: A virus makes no ATP of its own. It spends its host's.
  atp-12:
    kind: atp-card
    title: Turbine
    atp: 12
    copies: 8
    image: art/atp-12.svg
    flavor: ATP synthase is a real spinning motor, built of protein.
  atp-15:
    kind: atp-card
    title: Powerhouse
    atp: 15
    copies: 5
    min_players: 4
    image: art/atp-15.svg
    flavor: Mitochondria make most of a cell's ATP.

  tamiflu:
    kind: treatment
    title: TamiFlu
    treats: influenza
    atp: 2
    copies: 7
    image: art/tamiflu.svg
  acetaminophen:
    kind: treatment
    title: Acetaminophen
    treats: flavivirus
    atp: 4
    copies: 3
    image: art/acetaminophen.svg
  arv:
    kind: treatment
    title: Antiretroviral Drugs
    treats: retrovirus
    atp: 5
    copies: 2
    image: art/arv.svg
  hospital:
    kind: treatment
    title: Hospital Intervention
    treats: filovirus
    atp: 3
    copies: 5
    image: art/hospital.svg
  rabies-shot:
    kind: treatment
    title: Rabies Shot
    treats: lyssavirus
    atp: 3
    copies: 6
    image: art/rabies-shot.svg

  resistance:
    kind: special
    title: Resistance
    atp: 8
    copies: 4
    image: art/resistance.svg
    text: |-
      When a treatment is played on you, discard this to **block** it.
      Or spend this as **{atp} ATP**.
    about: >-
      Blocking does not use up your turn. It stops treatments only, not an {antiviral.title} or a
      {gene-exchange.title}.
    reaction: {before: treatment, do: prevent}

  antiviral:
    kind: special
    title: Antiviral
    copies: 2
    image: art/antiviral.svg
    text: Play on any other player. They **discard their whole hand**.
    about: Playing it is your move, on a later turn than the one in which you drew it.
    when_played:
      - {choose: target, among: opponents}
      - against: target
        do: {discard: target.hand}

  rapid-growth:
    kind: special
    title: Rapid Growth
    atp: 10
    copies: 2
    image: art/rapid-growth.svg
    label: Immediate Play or Hold
    text: |-
      Behind when you get this? You may discard your hand to **catch up with the leader**.
      Or keep it as **{atp} ATP**.
    about: >-
      Decide as soon as you draw it, or get it by {gene-exchange.title}. To grow, discard it with
      the rest of your hand, and take stage cards until you have as many as the leader. If you keep
      it, or steal it with a treatment, it is only worth its ATP.
    when_drawn: &grow
      may:
        - require: count(me.stages) < highest(opponents, count(it.stages))
        - discard: me.hand
        - while: count(me.stages) < highest(opponents, count(it.stages))
          do: {run: advance}
    when_swapped: *grow

  fever:
    kind: special
    title: Fever
    copies: 4
    image: art/fever.svg
    label: Immediate Play
    text: The host fights back! **Go back one stage**, discard this, and end your turn.
    about: >-
      Put your latest stage card back on its pile; if you have none, your turn just ends. Any draws
      that you still had coming are lost.
    when_drawn:
      - discard: card
      - {move: top(me.stages), to: supply}
      - end_turn

  no-vaccine:
    kind: special
    title: No Vaccine
    atp: 5
    copies: 5
    image: art/no-vaccine.svg
    label: Immediate Play + Hold
    text: The host was never vaccinated. Show this, **draw again**, and keep it as **{atp} ATP**.
    about: You draw again only once, at the moment when you draw it.
    when_drawn:
      - reveal: card
      - draw: 1

  antibiotic:
    kind: special
    title: Antibiotic
    copies: 2
    image: art/antibiotic.svg
    label: Immediate Play
    text: Antibiotics do nothing to viruses! **Draw {antibiotic_draws} more cards**, then discard this.
    when_drawn:
      - {move: card, to: resolving}
      - draw: antibiotic_draws
      - discard: card

  gene-exchange:
    kind: special
    title: Gene Exchange
    copies: 2
    image: art/gene-exchange.svg
    text: Play on any other player. **Swap** one of your cards for a random card from their hand.
    about: >-
      Playing it is your move. You both need a card to swap: choose yours, then take theirs without
      looking.
    when_played:
      - {choose: target, among: opponents}
      - {choose: gift, among: me.hand}
      - {choose: prize, among: target.hand, at_random: yes}
      - against: target
        do: {swap: gift, with: prize}

  influenza:
    kind: virus
    title: Influenza Virus
    subtitle: Causes the flu
    image: art/influenza.svg
    costs: [34, 30, 30, 22, 12]
    text: >-
      You ride on coughs and sneezes into the nose, throat and lungs. Your genes come in separate
      pieces of RNA, which you can trade with other flu viruses.
  lyssavirus:
    kind: virus
    title: Lyssavirus
    subtitle: Causes rabies
    image: art/lyssavirus.svg
    costs: [45, 22, 25, 22, 18]
    text: >-
      Shaped like a bullet, you get in through the bite of an infected animal and creep along the
      nerves to the brain. Quick vaccination stops you on the way.
  filovirus:
    kind: virus
    title: Filovirus
    subtitle: Causes Ebola
    image: art/filovirus.svg
    costs: [46, 20, 24, 22, 22]
    text: >-
      You are a long, curling thread that spreads through blood and other body fluids. Early care in
      a hospital gives your host a far better chance.
  flavivirus:
    kind: virus
    title: Flavivirus
    subtitle: Causes Zika
    image: art/flavivirus.svg
    costs: [47, 19, 22, 21, 29]
    text: >-
      You are a tiny, smooth ball that travels by mosquito. Most hosts get a mild fever or a rash at
      worst, but you can harm a baby before it is born.
  retrovirus:
    kind: virus
    title: Retrovirus
    subtitle: Such as HIV
    image: art/retrovirus.svg
    costs: [52, 16, 18, 20, 35]
    text: >-
      You copy your RNA into DNA and hide it among the genes of the host's immune cells. Daily
      medicine keeps you in check for a long and healthy life.

  receptor:
    kind: stage
    step: 1
    title: Target Receptor
    image: art/receptor.svg
    text: A protein on your coat fits a receptor on the cell, like a key in its lock.
  entry:
    kind: stage
    step: 2
    title: Enter the Cell
    image: art/entry.svg
    text: You slip through the cell's membrane, and bring your genes in with you.
  replicate:
    kind: stage
    step: 3
    title: Replicate
    image: art/replicate.svg
    text: The cell now works for you. Your genes are copied, and your proteins are built.
  assemble:
    kind: stage
    step: 4
    title: Assemble
    image: art/assemble.svg
    text: The new proteins pack themselves around the new genes, making a crowd of viruses.
  budding:
    kind: stage
    step: 5
    copies: 1
    title: Viral Budding
    image: art/budding.svg
    text: Your copies push out through the surface, ready for the next cell. **You win!**

guide:
  aims:
    - Name the stages of a viral infection, in order.
    - Explain that a virus depends on a host cell for its energy and its machinery.
    - Tell apart what vaccines, antiviral drugs, antibiotics and a fever each do.
    - Explain how resistance and gene swapping make viruses hard to treat.
  introduction:
    - >-
      Ask who has had a cold this year, and what was making them ill. Explain that a virus is only
      a set of genes in a coat: it cannot eat, grow or copy itself until it is inside a cell.
    - >-
      Hold up the stage cards one by one, and have the class say what happens in each:
      {receptor.title}, {entry.title}, {replicate.title}, {assemble.title}, {budding.title}.
    - >-
      Show an energy card. ATP is what cells pay with. Today each player is a virus that spends its
      host's ATP, and the first through every stage wins.
    - >-
      Show a virus card and the treatment that matches it. Then play three turns with open hands:
      a draw, a treatment and a purchase. The special cards explain themselves.
  lesson:
    - {minutes: 5, text: Give the introduction.}
    - {minutes: 3, text: "Form tables of {players.min} to {players.max}, and set up."}
    - {minutes: 30, text: "Play. Tables that finish early swap viruses and start again."}
    - {minutes: 10, text: "Stop the games, name the winners and discuss the questions."}
    - {minutes: 2, text: Count the cards back into their boxes.}
  questions:
    - text: >-
        Without looking, put the stages in order. At which one would you try to stop a virus, and
        how?
      answer: >-
        A virus finds a receptor, enters the cell, is copied, is assembled and buds. Any stage will
        do: antibodies block the first, many antiviral drugs block copying, and TamiFlu keeps new
        flu viruses from leaving the cell.
    - text: >-
        Why did drawing an {antibiotic.title} help you? What does that say about taking one for a
        cold?
      answer: >-
        Antibiotics attack parts that bacteria have and viruses lack, so the virus carries on.
        Taking one for a cold does not help, and it lets resistant bacteria spread.
    - text: Why did each treatment work on only one virus?
      answer: >-
        A drug or a vaccine usually fits one protein of one virus, and other viruses have
        differently shaped proteins. Rest, fluids and pain relief help the patient with many
        viruses, but do not attack them.
    - text: A {fever.title} set you back. Why might a body heat itself up on purpose?
      answer: >-
        Many viruses copy themselves more slowly in the heat, and parts of the immune system work
        faster.
    - text: How could a real virus come by {resistance.title}? Does it choose to?
      answer: >-
        It does not choose. Copying makes chance mistakes, and now and then one stops a drug from
        fitting. Those viruses survive the drug and multiply.
    - text: What did the game leave out that matters in a real infection?
      answer: >-
        Good answers include antibodies and white blood cells, the spread from person to person,
        washing hands, and the millions of cells that are infected at once.
  science:
    - All five viruses carry their genes as RNA. What influenza swaps are RNA segments, not DNA.
    - Viruses do not collect or store ATP. They make the host cell spend its own.
    - "{acetaminophen.title} eases fever and pain. It does nothing to the virus."
    - The rabies vaccine prevents the disease, even soon after a bite. It does not cure it.
    - Antibiotics do nothing to viruses, for good or ill. The extra draws stand for time wasted.
    - Not every virus buds from the cell's surface. Zika buds inside the cell, and others burst it.
  invented:
    - >-
      Every stage cost is ours except the {retrovirus.title}'s {retrovirus.costs.1} ATP for
      {receptor.title}. They were tuned in games between bots, and say nothing about real viruses.
    - &our-names The names and facts on the energy cards, and the size of the big cards, are ours too.
  notes:
    - >-
      Some students or their families live with HIV, or have lost people to it or to Ebola. Say that
      you are playing the viruses in order to learn how to beat them, let anyone trade their virus
      without giving a reason, and stop jokes about who "has" a disease. With treatment, people with
      HIV live long lives and do not pass it on through sex.
    - >-
      BioBus, who created the game, point teachers to their own resources on viruses at
      www.biobus.org/GoingViralGame.

variants:
  short:
    title: A short game
    text: Every stage costs less, so that a game fits the end of a lesson. It has its own virus cards.
    change:
      rules:
        lesson_minutes: 15
        adjustable:
          influenza.costs: {min: 3}
          lyssavirus.costs: {min: 3}
          filovirus.costs: {min: 3}
          flavivirus.costs: {min: 3}
          retrovirus.costs: {min: 3, keep: []}
      cards:
        influenza: {costs: [25, 13, 15, 13, 10]}
        lyssavirus: {costs: [28, 13, 16, 13, 10]}
        filovirus: {costs: [28, 13, 17, 13, 10]}
        flavivirus: {costs: [28, 14, 17, 13, 11]}
        retrovirus: {costs: [29, 14, 17, 13, 11]}
      credits:
        - *original
        - All the stage costs in this short game are ours, and so is the size of the big cards.
      guide:
        invented:
          - Every stage cost in this short game is ours. They say nothing about real viruses.
          - *our-names
      rulings:
        stage-costs: {play: In this short game we made all of them up.}
  full-stages:
    title: A full set of stages
    text: Prints a {budding.title} card for every player, so that all the stage piles are alike.
    change:
      rules:
        totals: {stage: 25}
      kinds:
        stage: {about: Buy these in order.}
      cards:
        budding: {copies: 5}

rulings:
  stage-cards:
    source: The contents list 21 stage cards, and the set-up uses 25.
    play: The contents are right. The variant “full-stages” prints the rest.
    why: Only the winner ever buds.
  stage-costs:
    source: Only one of the stage costs is given.
    play: We keep that one, and made up the others.
    why: With the same cost everywhere, games outlast a lesson and the most-treated virus rarely wins.
  resistance-value:
    source: Resistance is worth 8 ATP in the contents, and 10 in its description.
    play: It is worth {resistance.atp} ATP.
    why: The contents list wins.
  stolen:
    source: A treated player gives up their highest ATP card in one place, and has it stolen in another.
    play: It is stolen, and any card with an ATP value counts.
    why: The card's own description says so.
  blind-viruses:
    source: Players pick a virus in one place, and draw one blind in another.
    play: They draw blind.
    why: Nobody can then grab the virus with the fewest treatments.
  special-moves:
    source: Antiviral and Gene Exchange are not among the four moves.
    play: Playing one is the move for the turn.
    why: They attack another player, as a treatment does.
  resistance-timing:
    source: It does not say when Resistance is played.
    play: It is a free answer to a treatment, and to nothing else.
    why: It would be no use on your own turn.
  own-treatment:
    source: It does not cover a treatment for your own virus, or for one that is not in the game.
    play: Such a card is only worth its ATP.
    why: There is nobody to steal from.
  redraw:
    source: It does not say whether the payment counts among the discards of a redraw.
    play: It does not, so you need more than one card. The new cards act as usual when drawn.
    why: Paying and discarding are named as two things.
  fever:
    source: It does not cover a Fever in the middle of several draws.
    play: The turn ends and the other draws are lost. The lost stage goes back on its pile.
    why: A player with a fever may not draw.
  rapid-growth:
    source: It does not say whether a leader may use Rapid Growth, or whether the card is kept.
    play: Only a player who is behind, on drawing it or getting it by Gene Exchange. It goes with the hand.
    why: A leader has nobody to catch.
  no-vaccine:
    source: It does not say how often No Vaccine lets you draw.
    play: Once, when it is drawn.
    why: It is marked Immediate Play.
  antibiotic:
    source: It does not say when Antibiotic is discarded.
    play: After its draws.
    why: It could otherwise be shuffled back in and drawn again at once.
  empty-hand:
    source: It does not cover Gene Exchange with an empty hand.
    play: Both players need a card to swap.
    why: Otherwise it would be a gift or a theft.
  no-cards:
    source: It does not cover an empty deck with an empty discard pile.
    play: A player with no possible move passes.
    why: The next purchase refills the discard pile.
  few-players:
    source: Two or three players remove the five 15 ATP cards.
    play: The same. Those cards carry a mark.
    why: The mark makes them quick to find.
  out-of-time:
    source: It does not say who wins an unfinished game.
    play: The most stages, and then the most ATP.
    why: Lessons end.
