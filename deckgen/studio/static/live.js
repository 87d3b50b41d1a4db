// Talking to the studio, which may be slow, stopped, or started afresh since this page was drawn.

export const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
export const byId = (id) => document.getElementById(id);
/** A copy of a <template>, which is where scripts find their words. */
export const fromTemplate = (id) => byId(id).content.firstElementChild.cloneNode(true);

let token = document.body.dataset.token;

/** The response, with its `body` read; null if the studio does not answer. */
export async function ask(address, options) {
  const lost = byId("lost");
  try {
    const response = await fetch(address, options);
    const body = await response.text();
    if (!lost.hidden) dispatchEvent(new Event("studio-back"));
    lost.hidden = true;
    return { ok: response.ok, status: response.status, url: response.url, body };
  } catch {
    lost.hidden = false;
    return null;
  }
}

/** Each start of the studio has a token of its own. Returns null if there is no answer. */
export async function freshToken() {
  const reply = await ask("/token");
  if (!reply?.ok) return null;
  return (token = JSON.parse(reply.body).token);
}

/** `fields` are pairs of a name and a value, or of a name, a file and its path. */
export async function post(address, fields) {
  const send = () => {
    const body = new FormData();
    for (const field of fields) body.append(...field);
    body.set("token", token);
    return ask(address, { method: "POST", body });
  };
  const reply = await send();
  return reply?.status === 403 && (await freshToken()) ? send() : reply;
}

const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** What the page for a failure says. */
export const complaintsIn = (reply) => [...parsed(reply.body).querySelectorAll("main .notice")];

/** The page at an address; null if the server has nothing new, or does not answer. */
export async function fetchPage(address) {
  const reply = await ask(address);
  return reply && reply.status !== 204 ? parsed(reply.body) : null;
}

/** Left alone, an unchanged element is not read out again, and keeps the focus. */
export function fill(element, nodes) {
  const html = (some) => [...some].map((node) => node.outerHTML).join("");
  if (html(element.children) !== html(nodes)) element.replaceChildren(...nodes);
}

export const nodesOf = (html) => [...parsed(html).body.children];

/**
 * Swap the parts marked data-live. They never hold a form's controls, so a late reply cannot undo a
 * choice. Returns false if the page has none of them, as when it reports a failure instead.
 */
export function swap(page, parts = page.querySelectorAll("[data-live]")) {
  const focused = document.activeElement?.id;
  for (const part of parts) {
    const old = byId(part.id);
    if (old && old.innerHTML !== part.innerHTML) old.replaceChildren(...part.childNodes);
  }
  if (focused) byId(focused)?.focus({ preventScroll: true });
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

export function answersOf(form) {
  const query = new URLSearchParams(new FormData(form));
  query.delete("token");
  query.delete("once");
  return query;
}

/** Show the page for a form's answers, unless they have changed by the time that it comes. */
export async function follow(form) {
  const query = `?${answersOf(form)}`;
  history.replaceState(null, "", query);
  const page = await fetchPage(query);
  if (page && query === `?${answersOf(form)}` && !swap(page)) location.reload();
}
