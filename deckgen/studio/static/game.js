import { follow, inTurn } from "./live.js";

const form = document.getElementById("turns");
const slider = form.elements.turn;
const show = inTurn(() => follow(form));

form.addEventListener("input", show);
form.addEventListener("click", ({ target }) => {
  const now = slider.valueAsNumber;
  const turn = { first: 0, back: now - 1, on: now + 1, last: slider.max }[target.dataset.go];
  if (turn === undefined) return;
  slider.value = turn;
  show();
});
