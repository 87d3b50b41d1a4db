import { answersOf, byId, follow, inTurn, post } from "./live.js";

const form = byId("questions");
const sheets = byId("sheets");

const redraw = inTurn(async () => {
  sheets.ariaBusy = "true";
  await follow(form);
  sheets.ariaBusy = "false";
});
const remember = inTurn(() => post("/print/answers", [...answersOf(form)]));

/** What follows from the answers alone does not wait for the studio. */
function update() {
  byId("alignment").hidden = ["fold", "none"].includes(form.elements.sides.value);
  for (const link of document.querySelectorAll("[data-carries]")) link.search = answersOf(form);
  for (const field of document.querySelectorAll("#export [data-copies]")) {
    field.value = form.elements[field.name]?.value ?? "";
  }
}

form.addEventListener("input", () => {
  update();
  remember();
  redraw();
});
update();

// The pictures of a studio that has since stopped are gone.
addEventListener("studio-back", redraw);
let hasRetried = false;
sheets.addEventListener("load", () => (hasRetried = false), true);
sheets.addEventListener("error", () => hasRetried || ((hasRetried = true), redraw()), true);

sheets.addEventListener("click", ({ target }) => {
  if (target.dataset.size) {
    form.elements.size.add(new Option(target.dataset.name, target.dataset.size, false, true));
    form.elements.size.closest("details").open = true;
    form.elements.size.focus();
    form.dispatchEvent(new Event("input"));
  }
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
