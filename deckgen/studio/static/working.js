import { fetchPage, pause, swap } from "./live.js";

for (;;) {
  await pause(300);
  const page = await fetchPage(location.href);
  if (page && !swap(page, page.querySelectorAll("#progress"))) break;
}
location.reload();
