// Files and whole folders, dropped or chosen. Each is a pair of the file and its path.
import { byId, complaintsIn, fromTemplate, post } from "./live.js";

const MOST_BYTES = Number(document.body.dataset.maxUpload) * 0.98;
const MOST_FILES = 200;

export const chosenIn = (input) => [...input.files].map((f) => [f, f.webkitRelativePath || f.name]);

async function filesUnder(entry) {
  if (entry.name.startsWith(".")) return [];
  if (entry.isFile) return [[await new Promise((...ends) => entry.file(...ends)), entry.fullPath]];
  const [reader, files] = [entry.createReader(), []];
  // A folder is read a hundred entries at a time.
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length; ) {
    for (const each of some) files.push(...(await filesUnder(each)));
  }
  return files;
}

async function droppedIn({ items }) {
  const found = [...items].filter((item) => item.kind === "file").map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? filesUnder(entry) : [[file, file.name]];
  });
  return (await Promise.all(found)).flat();
}

export function complain(notices) {
  byId("upload-trouble").replaceChildren(...notices);
  if (notices.length) byId("upload-trouble").scrollIntoView({ block: "nearest" });
}

/** Calls `take` with the files and the element that they were dropped on. */
export function onDrop(take) {
  // Chromium counts a picture dragged within the page as a file.
  let isOwnDrag = false;
  const isForUs = (event) => !isOwnDrag && event.dataTransfer.types.includes("Files");
  const mark = (target) => {
    document.querySelector(".dropping-on")?.classList.remove("dropping-on");
    target?.closest?.("tbody tr")?.classList.add("dropping-on");
    document.body.classList.toggle("dropping", Boolean(target));
  };
  addEventListener("dragstart", () => (isOwnDrag = true));
  addEventListener("dragend", () => (isOwnDrag = false));
  addEventListener("dragleave", () => mark(null));
  addEventListener("dragover", (event) => {
    if (!isForUs(event)) return;
    event.preventDefault();
    mark(event.target);
  });
  addEventListener("drop", async (event) => {
    if (!isForUs(event)) return;
    event.preventDefault();
    mark(null);
    const files = await droppedIn(event.dataTransfer).catch(() => null);
    if (files) take(files, event.target);
    else complain([fromTemplate("unreadable")]);
  });
}

/** Send files in as many requests as they need, and then the fields. Returns the reply if all went well. */
export async function upload(address, fields, files) {
  const tooLarge = files.filter(([file]) => file.size > MOST_BYTES);
  if (tooLarge.length) {
    const notice = fromTemplate("too-large");
    notice.querySelector("bdi").textContent = tooLarge.map(([file]) => file.name).join(", ");
    return complain([notice]);
  }
  const [drop, parts] = [crypto.randomUUID(), [[]]];
  let size = 0;
  for (const [file, path] of files) {
    if ((size += file.size) > MOST_BYTES || parts.at(-1).length === MOST_FILES) {
      parts.push([]);
      size = file.size;
    }
    parts.at(-1).push(["files", file, path]);
  }
  const last = [...fields, ...parts.pop(), ...(parts.length ? [["drop", drop]] : [])];
  const requests = [...parts.map((part) => ["/uploads", [["drop", drop], ...part]]), [address, last]];
  complain([fromTemplate("sending")]);
  let reply;
  for (const request of requests) {
    reply = await post(...request);
    if (!reply?.ok) return complain(reply ? complaintsIn(reply) : []);
  }
  complain([]);
  return reply;
}

let isStarting = false;

/** Make a deck, and open it. `done` is called first. */
export async function startDeck(fields, files, done) {
  if (isStarting) return;
  isStarting = true;
  const reply = await upload("/new", fields, files);
  if (!reply) return void (isStarting = false);
  done?.();
  location.assign(reply.url);
}
