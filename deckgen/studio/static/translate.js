import { fetchPage, inTurn, pause, swap } from "./live.js";

const list = document.getElementById("entries");
const card = document.getElementById("card");
const boxesOf = (entry) => [...entry.querySelectorAll("textarea")];
const textOf = (entry) => boxesOf(entry).map((box) => box.value);
const isUnsaved = (entry) => boxesOf(entry).some((box) => box.value !== box.defaultValue);
// For each entry that was changed in the file meanwhile, what the file has.
const conflicts = new Map();
let current = null;
let saving = Promise.resolve();

/** Try an entry's text, or with a revision save it too. Returns the server's outcome, if any. */
async function send(entry, revision = "") {
  const body = new URLSearchParams({ ...JSON.parse(list.dataset.shared), item: entry.id, revision });
  for (const text of textOf(entry)) body.append("form", text);
  const page = await fetchPage("/translate", { method: "POST", body });
  const outcome = page?.getElementById("outcome");
  if (page && !outcome) remark(entry, page.querySelectorAll("main .notice"));
  if (outcome && revision) swap(page);
  return outcome;
}

function remark(entry, notices) {
  const remarks = entry.querySelector(".remarks");
  const html = (nodes) => [...nodes].map((node) => node.outerHTML).join("");
  // Questions stay until they are answered by a save.
  const old = remarks.querySelectorAll(":scope > :not(.warning)");
  if (html(old) === html(notices)) return;
  old.forEach((node) => node.remove());
  remarks.append(...notices);
}

const redraw = inTurn(async () => {
  await pause(60);
  const entry = current;
  const outcome = await send(entry);
  if (!outcome) return;
  remark(entry, outcome.children);
  if (entry !== current) return;
  const pictures = JSON.parse(outcome.dataset.pictures);
  card.hidden = !pictures.length;
  document.getElementById("no-card").hidden = !card.hidden;
  const images = [...card.querySelectorAll("img")].slice(0, pictures.length);
  images.forEach((image, n) => (image.src = pictures[n]));
  await Promise.race([Promise.allSettled(images.map((image) => image.decode())), pause(1000)]);
});

function settle(entry, { revision, state, label }, texts) {
  conflicts.delete(entry);
  boxesOf(entry).forEach((box, n) => {
    const typed = box.value;
    box.defaultValue = texts[n];
    if (box.value !== typed) box.value = typed;
  });
  Object.assign(entry.dataset, { revision, state });
  entry.querySelector(".state").textContent = isUnsaved(entry) ? "Not saved yet" : label;
}

/** Saves go one by one, so that each carries the revision that the last one left. */
function save(entry) {
  saving = saving.then(async () => {
    const texts = textOf(entry);
    const outcome = await send(entry, entry.dataset.revision);
    if (!outcome) return;
    if (outcome.dataset.outcome === "saved") settle(entry, outcome.dataset, texts);
    else conflicts.set(entry, outcome.dataset);
    entry.querySelector(".remarks").replaceChildren(...outcome.children);
    if (conflicts.has(entry)) entry.querySelector(".remarks").scrollIntoView({ block: "nearest" });
  });
}

list.addEventListener("focusin", ({ target }) => {
  if (current === target.closest(".entry")) return;
  current?.classList.remove("current");
  current = target.closest(".entry");
  current.classList.add("current");
  redraw();
});

list.addEventListener("input", () => {
  current.querySelector(".state").textContent = "Not saved yet";
  redraw();
});

list.addEventListener("focusout", ({ target }) => {
  const entry = target.closest(".entry");
  if (target.matches("textarea") && isUnsaved(entry) && !conflicts.has(entry)) save(entry);
});

list.addEventListener("click", ({ target }) => {
  const [entry, choice] = [target.closest(".entry"), target.dataset.do];
  if (!choice) return;
  const theirs = conflicts.get(entry);
  boxesOf(entry)[0].focus();
  if (choice === "theirs") {
    const texts = JSON.parse(theirs.forms);
    boxesOf(entry).forEach((box, n) => (box.value = texts[n]));
    settle(entry, theirs, texts);
    entry.querySelector(".remarks").replaceChildren();
    redraw();
  } else {
    if (theirs) entry.dataset.revision = theirs.revision;
    save(entry);
  }
});

document.querySelector(".filters").addEventListener("input", () => {
  const wanted = document.getElementById("find").value.toLowerCase();
  const onlyUnfinished = document.getElementById("unfinished").checked;
  for (const entry of list.children) {
    const words = [entry.firstElementChild.textContent, ...textOf(entry)].join(" ").toLowerCase();
    const isDone = entry.dataset.state === "translated" && !isUnsaved(entry);
    entry.hidden = !words.includes(wanted) || (onlyUnfinished && isDone);
  }
});

// Following a link takes the focus from a box, so its save is under way: wait for that.
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='/']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await saving;
  location.assign(link.href);
});

addEventListener("beforeunload", (event) => {
  if ([...list.children].some(isUnsaved)) event.preventDefault();
});
