import { follow, inTurn } from "./live.js";

const form = document.getElementById("questions");
const sheets = document.getElementById("sheets");

const redraw = inTurn(async () => {
  if (!form.checkValidity()) return;
  sheets.ariaBusy = "true";
  await follow(form);
  sheets.ariaBusy = "false";
});
form.addEventListener("input", redraw);

sheets.addEventListener("click", ({ target }) => {
  if (!target.dataset.step) return;
  const stack = target.closest(".stack");
  const [fronts, backs] = [stack.dataset.fronts, stack.dataset.backs].map((s) => JSON.parse(s));
  const number = stack.querySelector(".number");
  const index = (number.textContent - 1 + Number(target.dataset.step) + fronts.length) % fronts.length;
  number.textContent = index + 1;
  for (const image of stack.querySelectorAll(".front")) image.src = fronts[index];
  for (const image of stack.querySelectorAll(".back")) image.src = backs[index];
});

sheets.addEventListener("input", ({ target }) => {
  target.closest("figure").querySelector(".back").style.opacity = target.value / 100;
});
