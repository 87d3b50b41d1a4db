# A race in which gold has to be saved up, and the dearer purchase is the better.
title: Mines
cards: {marker: {title: Marker}}
rules:
  players: {min: 2, max: 3}
  piles: {deck: {seen_by: nobody}}
  counters: {gold: {per: player}, fame: {per: player}}
  turn:
    one_of:
      dig: {add: {me.gold: 2}}
      pan: {add: {me.gold: 1}}
      feast: [{require: me.gold >= 1}, {add: {me.gold: -1}}]
      statue: [{require: me.gold >= 5}, {add: {me.gold: -5, me.fame: 3}}]
  win: me.fame >= 12
