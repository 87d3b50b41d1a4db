// The gallery follows the deck's files, whichever program saves them.
import { onDrop, startDeck } from "./dropping.js";
import { byId, fetchPage, pause, swap } from "./live.js";

const POLL_MS = 150;
// The booklet takes longer than the cards, so it waits for a lull in the saving.
const POLLS_BEFORE_BOOKLET = 8;

const editor = byId("editor") && (await import("./editor.js"));
if (!editor) onDrop((files) => startDeck([], files));

const isInView = (image) => {
  const { top, bottom } = image.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
};

/** Each old picture stays until its successor has loaded, and reworded cards are drawn first. */
async function show(page, ids) {
  const old = new Map([...document.querySelectorAll("img[data-key]")].map((i) => [i.dataset.key, i]));
  const [reworded, others] = [[], []];
  for (const fresh of page.querySelectorAll("img[data-key]")) {
    const image = old.get(fresh.dataset.key);
    if (!image) continue;
    const isUrgent = image.dataset.words !== fresh.dataset.words && isInView(image);
    (isUrgent ? reworded : others).push([image, fresh.getAttribute("src")]);
    for (const { name, value } of fresh.attributes) {
      if (name !== "src") image.setAttribute(name, value);
    }
    fresh.replaceWith(document.createComment(fresh.dataset.key));
  }
  const scrolled = scrollY;
  swap(page, ids.map((id) => page.getElementById(id)));
  restore(old);
  scrollTo(scrollX, scrolled);
  for (const [image, address] of reworded) image.src = address;
  await Promise.allSettled(reworded.map(([image]) => Promise.race([image.decode(), pause(500)])));
  for (const [image, address] of others) image.src = address;
}

function restore(images) {
  for (const link of document.querySelectorAll(".gallery a")) {
    const gap = [...link.childNodes].find((node) => node.nodeType === Node.COMMENT_NODE);
    gap?.replaceWith(images.get(gap.data));
  }
}

const address = new URL(location);
const markCells = ({ dataset }) => editor?.markCells(dataset.stamp, JSON.parse(dataset.cells));
address.searchParams.set("seen", byId("heading").dataset.stamp);
markCells(byId("heading"));
// The pictures of a studio that has since stopped are gone.
addEventListener("studio-back", () => address.searchParams.delete("seen"));

let booklets = 0;
for (let quiet = 0; ; quiet++) {
  await pause(document.hidden ? 1000 : POLL_MS);
  // The card that is being changed comes first.
  if (editor && !(await editor.catchUp())) {
    quiet = 0;
    continue;
  }
  const page = await fetchPage(address);
  if (page) {
    const heading = page.getElementById("heading");
    // The deck's file may be missing for a moment while an editor replaces it.
    if (!heading) {
      byId("problems").replaceChildren(...page.querySelectorAll("main .notice"));
      address.searchParams.delete("seen");
      continue;
    }
    address.searchParams.set("seen", heading.dataset.stamp);
    markCells(heading);
    await show(page, ["heading", "whereabouts", "tally", "problems", "gallery"].filter(byId));
    quiet = 0;
  } else if (quiet === POLLS_BEFORE_BOOKLET) {
    const number = ++booklets;
    fetchPage(byId("booklet").dataset.address).then((booklet) => {
      if (number === booklets && booklet?.getElementById("booklet")) show(booklet, ["booklet-problems", "booklet"]);
    });
  }
}
