// The grid's cells. They are changed in place and never replaced, so typing is not disturbed.
import { shownRows, state, useOf } from "./edits.js";
import { byId, fill, fromTemplate, nodesOf } from "./live.js";

export const table = byId("grid");
const [head, body] = [table.tHead.rows[0], table.tBodies[0]];
let width = 0;

export const boxAt = (at, column) => body.rows[at]?.cells[column + 1]?.firstElementChild;
export const addColumn = () => (width = columns().length + 1);

/** Where an element of the grid is, or null. */
export function placeOf(element) {
  const cell = element?.closest?.("#grid tbody td, #grid tbody th");
  if (!cell) return null;
  const column = Math.max(0, cell.cellIndex - 1);
  return { at: cell.parentElement.sectionRowIndex, column, key: columns()[column].key };
}

/** The deck's, and then those of a table that have nothing saved in them yet. */
export function columns() {
  const all = [...state.columns];
  while (state.isTable && all.length < width) all.push({ key: String(all.length + 1), use: "", letter: "" });
  return all;
}

function resize(parent, length, make) {
  while (parent.children.length < length) parent.append(make());
  while (parent.children.length > length) parent.lastElementChild.remove();
}

function drawHead(all, rows) {
  resize(head, all.length + 1, () => fromTemplate("column"));
  const names = new Map(state.menu);
  all.forEach((column, n) => {
    const [label, menu] = head.cells[n + 1].children;
    const use = useOf(column);
    // Set once, so that columns do not move as one types.
    const longest = Math.max(0, ...rows.slice(0, 50).map((row) => row[column.key]?.length ?? 0));
    head.cells[n + 1].style.minWidth ||= `${Math.min(20, 2 + longest * 0.55)}rem`;
    const choices = new Map([...(names.has(use) ? [] : [[use, use || "…"]]), ...names]);
    fill(menu, [...choices].map(([value, name]) => new Option(name, value)));
    Object.assign(label, { id: `column-${n}`, textContent: state.isTable ? column.letter : (names.get(use) ?? use) });
    Object.assign(menu, { value: use, hidden: !state.isTable, name: column.key });
    menu.setAttribute("aria-labelledby", `read-as column-${n}`);
  });
}

export function draw() {
  const rows = shownRows();
  if (state.isTable) width = Math.max(width, ...rows.flatMap((row) => Object.keys(row).map(Number)).filter(Boolean));
  const all = columns();
  drawHead(all, rows);
  // There is always an empty row to type in, and the one with the focus is never taken away.
  const length = Math.max(rows.length, placeOf(document.activeElement)?.at ?? 0) + 1;
  resize(body, length, () => fromTemplate("row"));
  [...body.rows].forEach((row, at) => {
    resize(row, all.length + 1, () => fromTemplate("cell"));
    row.classList.toggle("headings", at === state.headingRow);
    if (!row.cells[0].id) Object.assign(row.cells[0], { id: `row-${at}`, textContent: at + 1 });
    all.forEach((column, n) => {
      const [box, text] = [row.cells[n + 1].firstElementChild, rows[at]?.[column.key] ?? ""];
      if (box.value.trim() !== text.trim()) box.value = text;
      const isLocked = !state.isTable && (state.locked[at] ?? ["id"]).includes(column.key);
      if (box.readOnly !== isLocked) box.readOnly = isLocked;
      box.classList.toggle("left-out", useOf(column) === "note");
      if (!box.hasAttribute("aria-labelledby")) box.setAttribute("aria-labelledby", `column-${n} row-${at}`);
    });
  });
}

export function mark(problems) {
  const [keys, byBox] = [columns().map(({ key }) => key), new Map()];
  for (const box of body.querySelectorAll("[aria-describedby]")) byBox.set(box, []);
  for (const problem of problems) {
    const box = boxAt(problem.at, Math.max(0, keys.indexOf(problem.key)));
    if (box) byBox.set(box, [...(byBox.get(box) ?? []), problem]);
  }
  for (const [box, found] of byBox) {
    const remarks = box.nextElementSibling;
    const { at, column } = placeOf(box);
    remarks.id = `remarks-${at}-${column}`;
    fill(remarks, found.flatMap(({ html }) => nodesOf(html)));
    box.ariaInvalid = found.some(({ severity }) => severity === "error") ? "true" : null;
    if (found.length) box.setAttribute("aria-describedby", remarks.id);
    else box.removeAttribute("aria-describedby");
  }
}

/** Cells as a spreadsheet copies them: tabs between, and quotes around any with a line break. */
export function cellsIn(text) {
  const cell = /(?:"((?:[^"]|"")*)"(?=[\t\n]|$)|([^\t\n]*))([\t\n]|$)/gy;
  const rows = [[]];
  for (const [, quoted, bare, end] of text.replace(/\r\n?/g, "\n").replace(/\n$/, "").matchAll(cell)) {
    const isQuoted = quoted !== undefined && /[\t\n"]/.test(quoted);
    rows.at(-1).push(isQuoted ? quoted.replaceAll('""', '"') : (bare ?? `"${quoted}"`));
    if (!end) break;
    if (end === "\n") rows.push([]);
  }
  return rows;
}

/** As in a spreadsheet: Enter and the arrows move between rows, and Escape leaves the grid. */
table.addEventListener("keydown", (event) => {
  const [box, place] = [event.target, placeOf(event.target)];
  if (!place || event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return;
  const isOneLine = box.scrollHeight < 2.6 * parseFloat(getComputedStyle(box).fontSize);
  const steps = {
    Enter: 1,
    ArrowDown: isOneLine || box.selectionEnd === box.value.length ? 1 : 0,
    ArrowUp: isOneLine || box.selectionStart === 0 ? -1 : 0,
  };
  if (event.key === "Escape") return byId("add-row").focus();
  if (!steps[event.key]) return;
  event.preventDefault();
  const next = boxAt(place.at + steps[event.key], event.key === "Enter" && !boxAt(place.at + 2, 0) ? 0 : place.column);
  next?.focus();
});
