import "./dropping.js";
import { fetchPage, pause, swap } from "./live.js";

const POLL_MS = 150;
// The booklet takes longer than the cards, so it waits for a lull in the saving.
const POLLS_BEFORE_BOOKLET = 4;

const isInView = (image) => {
  const { top, bottom } = image.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
};

/** Each old picture stays until its successor has loaded, and reworded cards are drawn first. */
async function show(page, ids) {
  const old = new Map([...document.querySelectorAll("[data-key]")].map((i) => [i.dataset.key, i]));
  const [reworded, others] = [[], []];
  for (const fresh of page.querySelectorAll("[data-key]")) {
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
address.searchParams.set("seen", document.getElementById("heading").dataset.stamp);
for (let quiet = 0; ; quiet++) {
  await pause(document.hidden ? 1000 : POLL_MS);
  const page = await fetchPage(address);
  if (page) {
    const heading = page.getElementById("heading");
    // The deck's file may be missing for a moment while an editor replaces it.
    if (!heading) {
      document.getElementById("problems").replaceChildren(...page.querySelectorAll("main .notice"));
      address.searchParams.delete("seen");
      continue;
    }
    address.searchParams.set("seen", heading.dataset.stamp);
    await show(page, ["heading", "problems", "gallery"]);
    quiet = 0;
  } else if (quiet === POLLS_BEFORE_BOOKLET) {
    fetchPage(document.getElementById("booklet").dataset.address).then((booklet) => {
      if (booklet?.getElementById("booklet")) show(booklet, ["booklet-problems", "booklet"]);
    });
  }
}
