// The report scrolls with the page, instead of inside a frame of its own.
const frame = document.querySelector(".report");

function fit() {
  const report = frame?.contentDocument?.documentElement;
  if (report) frame.style.height = `${report.offsetHeight + 8}px`;
}

addEventListener("load", fit);
addEventListener("resize", fit);
