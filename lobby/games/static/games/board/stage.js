// Small comforts on the stage, which works without them.
const table = document.getElementById("table");

// A picker with no room to show the tapped card large opens it over the page.
table.addEventListener("click", ({ target, detail: isTap }) => {
  const large = target.matches(".picker input") && target.closest(".place").querySelector(".large");
  if (isTap && large && !large.offsetWidth) large.click();
  if (target.closest("#players")) document.getElementById("scores")?.showPopover();
});

// Phones hide their scroll bars, so a story that goes on says so. Call this now and then.
export function markLongStories() {
  for (const panel of table.querySelectorAll(".story")) {
    const left = panel.scrollHeight - panel.clientHeight - panel.scrollTop;
    panel.toggleAttribute("data-more", left > 8);
  }
}
