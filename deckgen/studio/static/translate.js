import { Drafts } from "./drafts.js";
import { ask, byId, complaintsIn, fill, fromTemplate, inTurn, nodesOf, pause, post } from "./live.js";

const POLL_MS = 1000;

const list = byId("entries");
const shared = JSON.parse(list.dataset.shared);
// Typed, and not yet in the file: its `texts`, and the `revision` of the entry that they replace.
const drafts = new Drafts("translate", shared.deck, shared.lang);
// What was saved from here, to notice if another editor writes an older copy over it.
const saved = new Drafts("translated", shared.deck, shared.lang);
// By entry: how the file has it, the faults of its draft, and why that could not be saved.
let items = JSON.parse(list.dataset.items);
const [faults, refusals] = [new Map(), new Map()];
// Drafts whose boxes have been left.
const due = new Set(drafts.keys());
let stamp = "";
let current = null;

const boxesOf = (entry) => [...entry.querySelectorAll("textarea")];
const textOf = (entry) => boxesOf(entry).map((box) => box.value);
const same = (a, b) => Boolean(a && b) && a.every((text, n) => text.trim() === b[n]?.trim());
const fieldsFor = (id, texts) => [...Object.entries(shared), ["item", id], ...texts.map((t) => ["form", t])];

const isLost = (id) => !drafts.has(id) && saved.has(id) && !same(saved.get(id), items[id].forms);
const hasClash = (id) => drafts.has(id) && drafts.get(id).revision !== items[id].revision;

function question(id) {
  const notice = fromTemplate(isLost(id) ? "overwritten" : "clash");
  const theirs = notice.querySelector(".source");
  theirs.textContent = items[id].forms.join("\n").trim() || theirs.textContent;
  return notice;
}

function show(entry) {
  const [id, item, draft] = [entry.id, items[entry.id], drafts.get(entry.id)];
  if (!item) return;
  const mine = draft?.texts ?? (isLost(id) ? saved.get(id) : null);
  boxesOf(entry).forEach((box, n) => {
    const text = (mine ?? item.forms)[n] ?? "";
    if (box.value.trim() !== text.trim()) box.value = text;
    box.placeholder = item.repeated?.[n] ?? "";
  });
  entry.dataset.state = mine ? "unsaved" : item.state;
  entry.querySelector(".state").textContent = mine ? list.dataset.unsaved : item.label;
  const asked = isLost(id) || hasClash(id) ? [question(id)] : [];
  const remarks = mine ? faults.get(id) : item.remarks;
  const refusal = (draft && refusals.get(id)) || [];
  fill(entry.querySelector(".question"), asked);
  fill(entry.querySelector(".faults"), [...refusal, ...(remarks ? nodesOf(remarks) : [])]);
}

function showAll() {
  [...list.children].forEach(show);
  const waiting = list.querySelector(".question .notice");
  byId("waiting").hidden = !waiting;
  byId("waiting").querySelector("a").hash = waiting?.closest(".entry").id ?? "";
}

/** Ends the drafts that the file now has. A save whose reply never came is found here too. */
function settle() {
  for (const [id, draft] of drafts) {
    const item = items[id];
    if (!item || !draft.sent || item.state === "stale" || !same(draft.kept ?? draft.sent, item.forms)) continue;
    saved.set(id, item.forms);
    if (same(draft.sent, draft.texts)) drafts.delete(id);
    else drafts.set(id, { key: draft.key, texts: draft.texts, revision: item.revision });
  }
}

async function refresh() {
  const reply = await ask(`/translate/state?${new URLSearchParams({ ...shared, seen: stamp })}`);
  if (!reply) return [...drafts.keys()].forEach((id) => due.add(id));
  fill(byId("trouble"), reply.ok ? [] : complaintsIn(reply));
  if (reply.status !== 200) return;
  const state = JSON.parse(reply.body);
  ({ items, stamp } = state);
  byId("reworded").hidden = [...list.children].every(({ id }) => id in items);
  fill(byId("progress"), nodesOf(state.progress));
  settle();
  showAll();
}

async function save(id) {
  const { texts, revision } = drafts.get(id);
  drafts.set(id, { ...drafts.get(id), sent: texts, kept: null });
  const reply = await post("/translate", [...fieldsFor(id, texts), ["revision", revision]]);
  const isAnswered = reply?.body.startsWith("{");
  refusals.set(id, !reply || isAnswered ? [] : complaintsIn(reply));
  if (reply?.ok && drafts.has(id)) drafts.set(id, { ...drafts.get(id), kept: JSON.parse(reply.body).forms });
  if (isAnswered) stamp = "";
  show(byId(id));
}

/** One request at a time, so that no reply is older than the one before it. */
const sync = inTurn(async () => {
  // First, as a save whose reply was lost has changed the revision that the next one must give.
  await refresh();
  const ready = [...due].filter((id) => drafts.has(id) && id in items && !hasClash(id));
  for (const id of ready) if (drafts.has(id)) await save(id);
  if (ready.length) await refresh();
});

const redraw = inTurn(async () => {
  await pause(60);
  const [entry, texts] = [current, textOf(current)];
  const reply = await post("/translate", fieldsFor(entry.id, texts));
  if (!reply?.ok || !same(texts, textOf(entry))) return;
  const { remarks, pictures } = JSON.parse(reply.body);
  faults.set(entry.id, remarks);
  show(entry);
  if (entry !== current) return;
  byId("card").hidden = !pictures.length;
  byId("no-card").hidden = Boolean(pictures.length);
  const images = [...byId("card").querySelectorAll("img")].slice(0, pictures.length);
  images.forEach((image, n) => (image.src = pictures[n]));
  await Promise.race([Promise.allSettled(images.map((image) => image.decode())), pause(1000)]);
});

function keep(entry, revision) {
  const old = drafts.get(entry.id);
  drafts.set(entry.id, { ...old, key: entry.dataset.key, texts: textOf(entry), revision: revision ?? old.revision });
}

list.addEventListener("focusin", ({ target }) => {
  if (current === target.closest(".entry")) return;
  current?.classList.remove("current");
  current = target.closest(".entry");
  current.classList.add("current");
  redraw();
});

list.addEventListener("input", ({ target }) => {
  const entry = (current = target.closest(".entry"));
  const [item, draft] = [items[entry.id], drafts.get(entry.id)];
  if (isLost(entry.id)) saved.delete(entry.id);
  due.delete(entry.id);
  if (same(textOf(entry), item?.forms) && !draft?.sent) drafts.delete(entry.id);
  else keep(entry, draft?.revision ?? item?.revision ?? "");
  show(entry);
  redraw();
});

list.addEventListener("focusout", ({ target }) => {
  const { id } = target.closest(".entry");
  if (!drafts.has(id)) return;
  due.add(id);
  sync();
});

list.addEventListener("click", ({ target }) => {
  const [entry, choice] = [target.closest(".entry"), target.dataset.do];
  if (!choice) return;
  boxesOf(entry)[0].focus();
  if (choice === "theirs") {
    drafts.delete(entry.id);
    saved.delete(entry.id);
  } else {
    keep(entry, items[entry.id].revision);
    due.add(entry.id);
  }
  showAll();
  redraw();
  sync();
});

document.querySelector(".filters").addEventListener("input", () => {
  const wanted = byId("find").value.toLowerCase();
  for (const entry of list.children) {
    const words = [entry.firstElementChild.textContent, ...textOf(entry)].join(" ").toLowerCase();
    const isDone = entry.dataset.state === "translated";
    entry.hidden = !words.includes(wanted) || (byId("unfinished").checked && isDone);
  }
});

// Following a link takes the focus from a box, so its save is under way: wait for that.
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='/']");
  if (!link || link.hash || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await sync();
  location.assign(link.href);
});

addEventListener("beforeunload", (event) => [...drafts.keys()].some((id) => id in items) && event.preventDefault());
addEventListener("storage", () => saved.reread());

// A draft for a text that has since been reworded goes to its new entry, with a question.
for (const [id, draft] of [...drafts].filter(([id]) => !(id in items))) {
  const heir = [...list.children].find((entry) => entry.dataset.key === draft.key);
  if (heir && drafts.delete(id)) drafts.set(heir.id, { ...draft, revision: "", sent: null });
}
showAll();
for (;;) {
  await sync();
  await pause(POLL_MS);
}
