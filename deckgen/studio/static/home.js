import { Drafts } from "./drafts.js";
import { chosenIn, onDrop, startDeck } from "./dropping.js";
import { byId } from "./live.js";

const form = byId("paste");
const drafts = new Drafts("paste");
const fields = [form.elements.rows, form.elements.title];

for (const field of fields) field.value = drafts.get(field.name) ?? field.value;
form.addEventListener("input", ({ target }) => drafts.set(target.name, target.value));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  startDeck([...new FormData(form)], [], () => fields.forEach(({ name }) => drafts.delete(name)));
});

onDrop((files) => startDeck([], files));
for (const input of document.querySelectorAll("[type=file]")) {
  input.addEventListener("change", () => {
    if (input.files.length) startDeck([], chosenIn(input));
    input.value = "";
  });
}
