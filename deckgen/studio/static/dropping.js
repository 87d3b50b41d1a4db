// A spreadsheet dropped anywhere on the page goes through the upload form.
const form = document.getElementById("upload");
const input = form.elements.files;
const hasFiles = (event) => event.dataTransfer.types.includes("Files");
// Chromium counts a picture dragged within the page as a file.
let isOwnDrag = false;

function checkSize() {
  const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
  const limit = Number(form.dataset.limit);
  input.setCustomValidity(size > limit ? `That is too large: the limit is ${limit / 1e6} MB.` : "");
}

input.addEventListener("change", checkSize);
addEventListener("dragstart", () => (isOwnDrag = true));
addEventListener("dragend", () => (isOwnDrag = false));
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("dragover", (event) => {
  if (isOwnDrag || !hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("drop", (event) => {
  if (isOwnDrag || !hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  input.files = event.dataTransfer.files;
  checkSize();
  form.requestSubmit();
});
