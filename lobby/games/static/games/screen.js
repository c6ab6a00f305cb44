// No one scrolls a television, so a story that is too long for its panel turns its own pages.
const LETTERS_A_SECOND = 14;
const OVERLAP = 0.25;
const due = new WeakMap();

function turnPages() {
  for (const panel of document.querySelectorAll(
    ":is(#play, #show .current) .story, .theme > div",
  )) {
    const { scrollTop, scrollHeight, clientHeight } = panel;
    if (scrollHeight <= clientHeight + 1) continue;
    if (Date.now() < (due.get(panel) ?? 0)) continue;
    if (due.has(panel)) {
      const atEnd = scrollTop + clientHeight >= scrollHeight - 1;
      panel.scrollTop = atEnd ? 0 : scrollTop + clientHeight * (1 - OVERLAP);
    }
    const letters = (panel.textContent.length * clientHeight) / scrollHeight;
    due.set(panel, Date.now() + Math.max(4, letters / LETTERS_A_SECOND) * 1000);
  }
}

setInterval(turnPages, 500);
