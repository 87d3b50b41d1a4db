// The deck as the studio last gave it, and the changes to it that are not yet saved.
import { Drafts } from "./drafts.js";
import { ask, byId, complaintsIn, post } from "./live.js";

export const deck = byId("editor").dataset.deck;
// A row's draft has where it is `at`, how it `was`, and the `cells` that were typed.
const rows = new Drafts("rows", deck);
const settings = new Drafts("settings", deck);
const uses = new Drafts("uses", deck);
const kinds = [rows, settings, uses];

export let state = { stamp: "", rows: null, settings: {} };
// Why the last save was refused.
export let refusal = [];

const filled = (row) => Object.entries(row ?? {}).filter(([, text]) => text.trim());
const isSame = (a, b) => filled(a).length === filled(b).length && filled(a).every(([k, t]) => b[k]?.trim() === t.trim());
const live = () => [...rows].filter(([, draft]) => !draft.clashes);
const draftAt = (at) => live().find(([, draft]) => draft.at === at);

export const isUnsaved = () => live().length + settings.size + uses.size > 0;
export const clashes = () => [...rows].filter(([, draft]) => draft.clashes);
export const settingOf = (name) => settings.get(name) ?? state.settings[name] ?? "";
export const useOf = ({ key, use }) => uses.get(key) ?? use;
export const setSetting = (name, value) => settings.set(name, value);
export const setUse = (key, use) => uses.set(key, use);
export const discard = (id) => rows.delete(id);
export const discardAll = () => kinds.forEach((kind) => [...kind.keys()].forEach((id) => kind.delete(id)));

/** The saved rows, with the drafts laid over them. */
export function shownRows() {
  const shown = [...(state.rows ?? [])];
  for (const [, { at, cells }] of live()) shown[at] = { ...shown[at], ...cells };
  return Array.from(shown, (row) => row ?? {});
}

export function setCell(at, key, text) {
  const [id, draft] = draftAt(at) ?? [crypto.randomUUID(), { at, was: state.rows?.[at] ?? {}, cells: {} }];
  rows.set(id, { ...draft, cells: { ...draft.cells, [key]: text } });
}

/** `at` may be a row's place again, after it was deleted. */
export function addRow(cells, at = shownRows().length) {
  rows.set(crypto.randomUUID(), { at, was: {}, cells });
}

/** Drafts follow their rows, if those have moved. */
export function adopt(fresh) {
  state = fresh;
  let end = state.rows?.length ?? 0;
  for (const [id, draft] of state.rows ? live().sort(([, a], [, b]) => a.at - b.at) : []) {
    const fits = (row) => isSame(row, draft.was) || (draft.sent && isSame(row, draft.sent));
    if (fits(state.rows[draft.at] ?? {}) || (draft.sent && !filled(draft.was).length)) continue;
    const at = filled(draft.was).length ? state.rows.findIndex(fits) : end++;
    if (at >= 0) rows.set(id, { ...draft, at });
  }
}

const send = (changes) => post("/author/grid", [["deck", deck], ["changes", JSON.stringify(changes)]]);

/** Returns whether anything is new. */
export async function refresh(isStale) {
  const reply = await ask(`/author/grid?${new URLSearchParams({ deck, seen: isStale ? "" : state.stamp })}`);
  if (reply?.status === 200) adopt(JSON.parse(reply.body));
  return reply?.status === 200;
}

/** Whatever is typed before the reply comes stays a draft. Returns whether the rest was saved. */
export async function save() {
  const sent = live().sort(([, a], [, b]) => a.at - b.at);
  const changes = { settings: Object.fromEntries(settings), uses: Object.fromEntries(uses) };
  changes.rows = sent.map(([, { at, was, cells, sent }]) => ({ at, was, now: { ...was, ...cells }, sent }));
  // Noted first: the studio may save it and never answer.
  sent.forEach(([id, draft], n) => rows.set(id, { ...draft, sent: draft.sent ?? changes.rows[n].now }));
  const reply = await send(changes);
  refusal = reply && !reply.ok ? complaintsIn(reply) : [];
  if (!reply?.ok) return false;
  const fresh = JSON.parse(reply.body);
  sent.forEach(([id, { cells }], n) => {
    const [draft, at] = [rows.get(id), fresh.placed[n]];
    if (!draft) return;
    const since = Object.entries(draft.cells).filter(([key, text]) => text !== cells[key]);
    if (at === null) rows.set(id, { ...draft, clashes: true });
    else if (since.length) rows.set(id, { at, was: fresh.rows?.[at] ?? {}, cells: Object.fromEntries(since) });
    else rows.delete(id);
  });
  for (const [kind, values] of [[settings, changes.settings], [uses, changes.uses]]) {
    for (const [name, value] of Object.entries(values)) if (kind.get(name) === value) kind.delete(name);
  }
  adopt(fresh);
  return true;
}

/** Returns whether it was deleted. A row that another program has changed meanwhile is not. */
export async function deleteRow(at, was) {
  const reply = await send({ rows: [{ at, was, now: null }] });
  refusal = reply && !reply.ok ? complaintsIn(reply) : [];
  if (reply?.ok) adopt(JSON.parse(reply.body));
  return Boolean(reply?.ok) && JSON.parse(reply.body).placed[0] !== null;
}

export async function restoreRow(at, now) {
  const reply = await send({ rows: [{ at, was: {}, now }] });
  if (reply?.ok) adopt(JSON.parse(reply.body));
  else addRow(now);
}
