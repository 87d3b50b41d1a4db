// The server draws every page. Scripts only fetch one again and swap the parts marked data-live.

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));

/** The page at an address; null if the server has nothing new, or does not answer. */
export async function fetchPage(address, options) {
  const lost = document.getElementById("lost");
  try {
    const response = await fetch(address, options);
    const html = await response.text();
    lost.hidden = true;
    return response.status === 204 ? null : new DOMParser().parseFromString(html, "text/html");
  } catch {
    lost.hidden = false;
    return null;
  }
}

/** Returns false if the page has none of the parts, as when it reports a failure instead. */
export function swap(page, parts = page.querySelectorAll("[data-live]")) {
  const focused = document.activeElement?.id;
  for (const part of parts) {
    const old = document.getElementById(part.id);
    // Left alone, an unchanged part is not read out again.
    if (old && old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return parts.length > 0;
}

/** Runs one at a time. Calls that come meanwhile are served by a single further run. */
export function inTurn(work) {
  let running = null;
  let wanted = false;
  return () => {
    wanted = true;
    running ??= (async () => {
      try {
        while (wanted) {
          wanted = false;
          await work();
        }
      } finally {
        running = null;
      }
    })();
    return running;
  };
}

/** Show the page for a form's answers, and keep them in the address bar. */
export async function follow(form) {
  const query = new URLSearchParams(new FormData(form));
  query.delete("token");
  const page = await fetchPage(`?${query}`);
  if (!page) return;
  history.replaceState(null, "", `?${query}`);
  if (!swap(page)) location.reload();
}
