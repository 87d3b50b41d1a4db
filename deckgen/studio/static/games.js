import { byId, fetchPage, pause } from "./live.js";

for (const tile of document.querySelectorAll("[data-address]")) {
  let page;
  while (!(page = await fetchPage(tile.dataset.address))) await pause(1000);
  const found = page.getElementById("tile");
  tile.querySelector(".fan").replaceChildren(...page.querySelectorAll("#tile img"));
  tile.querySelector(".fit").replaceChildren(...page.querySelectorAll(found ? "#tile p" : "main .notice"));
  tile.ariaBusy = "false";
  if (!found || "misfit" in found.dataset) {
    tile.classList.add("misfit");
    const button = tile.querySelector("button");
    button.classList.remove("primary");
    button.firstElementChild.textContent = byId("games").dataset.anyway;
  }
  await Promise.allSettled([...tile.querySelectorAll("img")].map((image) => image.decode()));
}
