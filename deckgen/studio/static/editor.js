// The form, the grid and the card beside it. Every change is saved as it is typed.
import { chosenIn, onDrop, startDeck, upload } from "./dropping.js";
import * as edits from "./edits.js";
import * as grid from "./grid.js";
import { byId, fill, fromTemplate, inTurn, pause } from "./live.js";

const TYPING_MS = 80;
const LULL_MS = 400;
const RETRY_MS = 1000;
const LISTS = /\.(csv|tsv|tab|txt|xls[xmb]?|xltx|ods|ots|numbers|ya?ml)$/i;

const form = byId("settings");
const images = [...byId("card").querySelectorAll("img")];
// Further requests, such as for pictures. They wait for the drafts, as those name rows by their places.
const errands = [];
let current = null;
let lastTyped = 0;
let lastRefused = -RETRY_MS;
let isStale = true;
let problems = { stamp: "", cells: [] };
let drawing = Promise.resolve();
let deleted = null;

function drawForm() {
  for (const name of new Set([...form.elements].map((field) => field.name).filter(Boolean))) {
    const [field, value] = [form.elements[name], edits.settingOf(name)];
    if (field.options && ![...field.options].some((o) => o.value === value)) field.add(new Option(value, value));
    if (field instanceof RadioNodeList) field.forEach((radio) => (radio.checked = radio.value === value));
    else if (field.value.trim() !== value.trim()) field.value = value;
  }
  if (/^#[\da-f]{6}$/i.test(edits.settingOf("color"))) byId("other-colour").value = edits.settingOf("color");
}

/** While the deck has errors, the card stays as it last was. */
function drawCard() {
  const cards = edits.state.cards ?? {};
  const pictures = cards[current?.at] ?? (images[0].src ? null : Object.values(cards)[0]);
  byId("card").classList.toggle("outdated", !pictures);
  if (!pictures) return;
  byId("card").hidden = false;
  drawing = (async () => {
    // The side that is being typed on comes first, as the other takes as long again.
    const isBack = grid.columns()[current?.column]?.use.startsWith("back");
    for (const side of isBack ? [1, 0] : [0, 1]) {
      if (edits.state.cards !== cards || (cards[current?.at] ?? pictures) !== pictures) return;
      if (images[side].getAttribute("src") !== pictures[side]) images[side].src = pictures[side];
      await images[side].decode().catch(() => {});
    }
  })();
}

function drawNotices() {
  const asked = edits.clashes().map(([id, { was, cells }]) => {
    const notice = fromTemplate("row-clash");
    notice.querySelector(".source").textContent = Object.values({ ...was, ...cells }).join(" · ");
    notice.dataset.draft = id;
    return notice;
  });
  const refused = edits.isUnsaved() && edits.refusal.length ? [fromTemplate("refused")] : [];
  fill(byId("edit-trouble"), [...edits.refusal, ...refused, ...asked]);
  const { saved, unsaved } = byId("saving").dataset;
  byId("saving").textContent = edits.isUnsaved() || asked.length ? unsaved : saved;
  byId("undo").hidden = !deleted;
}

function drawPictures({ spare = [], missing = [] }) {
  byId("missing").hidden = !missing.length;
  byId("missing").querySelector("bdi").textContent = missing.slice(0, 8).join(", ") + (missing[8] ? ", …" : "");
  byId("spare").hidden = !spare.length;
  fill(byId("spare").querySelector(".actions"), spare.map((name) => {
    return Object.assign(document.createElement("button"), { value: name, textContent: name.split("/").at(-1) });
  }));
}

function draw() {
  const { state } = edits;
  byId("cards").hidden = !state.rows;
  form.querySelector("fieldset").disabled = !Object.keys(state.settings).length;
  drawForm();
  drawNotices();
  if (!state.rows) return;
  grid.draw();
  // Faults of layout take longer to find, so the last ones stand until the gallery brings others.
  const hasErrors = state.problems.some(({ severity }) => severity === "error");
  grid.mark(hasErrors && problems.stamp !== state.stamp ? state.problems : problems.cells);
  for (const each of document.querySelectorAll("[data-for-tables]")) each.hidden = !state.isTable;
  drawPictures(state);
}

/** The card shown is the one that another program has just changed, unless one is being typed. */
function followOtherEditor(before) {
  const at = edits.state.rows?.findIndex((row, n) => JSON.stringify(row) !== JSON.stringify(before?.[n]));
  const isTyping = document.hasFocus() && grid.placeOf(document.activeElement);
  if (before && at >= 0 && !isTyping) choose({ at, column: 0, key: "" });
}

/** One request at a time, so that no reply is older than the one before it. */
const sync = inTurn(async () => {
  let isNew = false;
  if (edits.isUnsaved() && performance.now() > lastRefused + RETRY_MS) {
    await pause(TYPING_MS);
    isNew = true;
    if (!(await edits.save())) lastRefused = performance.now();
  }
  while (errands.length && !edits.isUnsaved()) {
    await errands.shift()();
    isNew = true;
  }
  const before = edits.state.rows;
  if (!isNew && (isNew = await edits.refresh(isStale))) {
    isStale = false;
    followOtherEditor(before);
  }
  if (!isNew) return;
  draw();
  drawCard();
});

/** Returns whether all is quiet, so that slower work may go ahead. */
export async function catchUp() {
  await sync();
  await drawing;
  return performance.now() > lastTyped + LULL_MS;
}

export function markCells(stamp, cells) {
  problems = { stamp, cells };
  if (edits.state.rows) grid.mark(cells);
}

function changed() {
  [lastTyped, lastRefused] = [performance.now(), -RETRY_MS];
  drawNotices();
  sync();
}

function later(errand) {
  errands.push(errand);
  changed();
}

function addPictures(files, place, ...fields) {
  if (place) fields.push(["at", place.at], ["column", place.key]);
  later(async () => {
    const reply = await upload("/author/pictures", [["deck", edits.deck], ...fields], files);
    if (!reply) return;
    const fresh = JSON.parse(reply.body);
    edits.adopt(fresh);
    if (place) choose({ ...place, at: fresh.at });
  });
}

function choose(place) {
  current = place;
  grid.table.querySelector(".current")?.classList.remove("current");
  grid.boxAt(place.at, 0)?.closest("tr").classList.add("current");
  for (const button of document.querySelectorAll("[data-needs-row]")) button.disabled = false;
}

const endOfList = () => ({ at: edits.shownRows().length, column: 0, key: "" });

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  edits.setSetting(target.name || "color", target.value);
  changed();
});

grid.table.addEventListener("focusin", ({ target }) => {
  if (!grid.placeOf(target)) return;
  choose(grid.placeOf(target));
  drawCard();
});

grid.table.addEventListener("input", ({ target }) => {
  const place = grid.placeOf(target);
  if (place) edits.setCell(place.at, place.key, target.value);
  else edits.setUse(target.name, target.value);
  if (place && !grid.boxAt(place.at + 1, 0)) grid.draw();
  changed();
});

grid.table.addEventListener("paste", (event) => {
  const [place, text] = [grid.placeOf(event.target), event.clipboardData.getData("text/plain")];
  const files = [...event.clipboardData.files].map((file) => [file, file.name]);
  if (!place) return;
  // Lines with no tab are one text, unless they go into the empty row at the end.
  const isRows = text.includes("\t") || (/\n./.test(text) && !grid.boxAt(place.at + 1, 0));
  if (!isRows && (text || !files.length)) return;
  event.preventDefault();
  if (!isRows) return addPictures(files, place);
  const keys = grid.columns().map(({ key }) => key).filter((key) => key !== "id");
  grid.cellsIn(text).forEach((cells, down) => {
    // What has no column of its own joins the last one, and is not lost.
    const room = edits.state.isTable ? cells.length : Math.max(1, keys.length - place.column);
    [...cells.slice(0, room - 1), cells.slice(room - 1).join(" ")].slice(0, cells.length).forEach((cell, across) => {
      const column = place.column + across;
      edits.setCell(place.at + down, keys[column] ?? String(column + 1), cell);
    });
  });
  grid.draw();
  changed();
});

const actions = {
  "add-row": () => grid.boxAt(edits.shownRows().length, 0).focus(),
  "add-column": () => {
    grid.addColumn();
    grid.draw();
    grid.boxAt(0, grid.columns().length - 1).focus();
  },
  "delete-row": () => {
    const { at, column } = current;
    later(async () => {
      const was = edits.state.rows[at];
      if (was && (await edits.deleteRow(at, was))) deleted = [at, was];
    });
    grid.boxAt(at, column).focus();
  },
  undo: () => {
    const [at, row] = deleted;
    deleted = null;
    later(() => edits.restoreRow(at, row));
    grid.boxAt(at, 0)?.focus();
  },
  "add-mine": (button) => {
    const [id, { was, cells }] = edits.clashes().find(([id]) => id === button.closest(".notice").dataset.draft);
    edits.addRow({ ...was, ...cells });
    edits.discard(id);
  },
  "drop-mine": (button) => edits.discard(button.closest(".notice").dataset.draft),
  "discard-all": () => {
    edits.discardAll();
    edits.refusal.length = 0;
  },
};

byId("editor").addEventListener("click", ({ target }) => {
  if (target.matches("#spare button")) return addPictures([], current ?? endOfList(), ["spare", target.value]);
  if (!target.dataset.do) return;
  actions[target.dataset.do](target);
  draw();
  changed();
});

for (const input of byId("editor").querySelectorAll("[type=file]")) {
  input.addEventListener("change", () => {
    if (input.files.length) addPictures(chosenIn(input), "needsRow" in input.dataset ? current : null);
    input.value = "";
  });
}

onDrop((files, target) => {
  const place = grid.placeOf(target);
  if (!place && files.some(([file]) => LISTS.test(file.name))) return startDeck([], files);
  addPictures(files, place);
});

// A link waits for the last change, so that the next page has it.
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='/']");
  if (!link || !edits.isUnsaved() || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  await sync();
  location.assign(link.href);
});

addEventListener("beforeunload", (event) => edits.isUnsaved() && event.preventDefault());
addEventListener("studio-back", () => (isStale = true));
sync();
