// On every page: a form is sent once, with a token that still holds, and only if it can arrive.
import { freshToken } from "./live.js";

const [waiting, cleared] = [new Set(), new Set()];

addEventListener("submit", async (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.method !== "post" || cleared.delete(form)) return;
  event.preventDefault();
  if (waiting.has(form) || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  waiting.add(form);
  const token = await freshToken();
  waiting.delete(form);
  if (!token) return;
  form.elements.token.value = token;
  cleared.add(form);
  form.requestSubmit(event.submitter);
});

// A page that the browser kept would send its forms as repeats of the last time.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
