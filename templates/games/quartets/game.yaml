order: 8
title: Quartets
about: Ask for cards, and collect whole families
takes: family, member
columns:
  family:
    headings: [family, group, category, set, familia, famille, familie, العائلة]
    prefers: repeats
  member:
    headings: [member, miembro, membre, mitglied, العضو]
    pictured: yes
  more: {many: yes, least: 0, most: 7}
rows: {most: 48, together: family, players: 4, each_player: 4, to_play: 8}
checks:
  - use: unfold
    with: {by: family, member: member, more: more}
  - use: different
    with: {columns: member, warn: yes, so: players must name its family too when they ask for it}
  - use: groups
    with: {by: family, a: family, size: 4, most: 8}

make:
  card:
    use: members
    with:
      by: family
      lists: member
      styles:
        - {color: "#c62828", symbol: heart}
        - {color: "#1565c0", symbol: drop}
        - {color: "#2e7d32", symbol: leaf}
        - {color: "#b45309", symbol: sun}
        - {color: "#7b1fa2", symbol: star}
        - {color: "#00796b", symbol: hexagon}
        - {color: "#c2185b", symbol: flower}
        - {color: "#455a64", symbol: moon}
        - {color: "#6d4c41", symbol: acorn}
        - {color: "#3949ab", symbol: crown-simple}
        - {color: "#827717", symbol: lightning}
        - {color: "#0277bd", symbol: anchor}
    card:
      =: =style
      layout: quartet
      subtitle: =family
      title: =member
      image: =member.picture
      text: =more.1
      panels: {member: =members}
      family: =group
      members: =size

deck:
  color: "#312e81"
  back: {symbol: cards-three}
  fields:
    family: {type: number, print: no}
    members: {type: number, title: size of family, print: no}
  rules:
    players: {min: 2, max: =seats}
    seconds_per_turn: 12
    piles:
      deck: {seen_by: nobody}
      hand: {per: player, seen_by: owner}
      table: {per: player, seen_by: everyone}
    counters:
      families: {per: player}
    terms:
      whole: {given: card, is: "count(me.hand, it.family == card.family) == card.members"}
    setup:
      - shuffle: deck
      - deal: 3
      - each_player: {run: lay_down}
    turn:
      - if: count(me.hand) == 0 and can_draw(deck)
        then: {draw: 1}
      - if: count(me.hand) > 0
        then:
          # Which card to ask for is left to chance, as bots would weigh each at length.
          - {choose: held, among: me.hand, at_random: yes}
          - choose: wanted
            among: every(card)
            where: wanted.family == held.family and wanted not in me.hand
            at_random: yes
          - {choose: target, among: opponents}
          - {take: all, from: target.hand, where: it == wanted, name: given}
          - if: count(given) > 0
            then: [{reveal: given}, {next_turn: me}]
            else: {if: can_draw(deck), then: {draw: 1}}
      - run: lay_down
    routines:
      lay_down:
        if: any(me.hand, whole(it))
        then:
          - {choose: last, among: me.hand, where: whole(it), at_random: yes}
          - {move: all, where: it.family == last.family, to: me.table}
          - add: {me.families: 1}
    end: count(deck) == 0 and all(players, count(it.hand) == 0)
    ranking: {most: me.families}
    accept:
      unprinted-value: Each card names its family and lists the members.

sheet:
  goal: Collect the most whole families. Each card lists its family, with its own name marked.
  setup:
    - Shuffle the cards, and deal 3 to each player. Keep yours secret.
    - Put the rest face down in a pile.
    - Choose who starts. Turns pass to the left.
  play:
    - On your turn, ask one player for one card. You must already hold a card of its family.
    - If they have it, they give it to you, and you ask again. If not, take a card from the pile, and your turn is over.
    - When you hold a whole family, lay it down in front of you.
    - If your hand is empty, take a card from the pile. If the pile is empty too, wait for the end.
  ending: The game ends when every family is laid down. Whoever has the most families wins. A tie is shared.
  tip: Listen to what the others ask for. It tells you what they hold!
