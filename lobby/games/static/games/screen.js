// No one scrolls a television, so the page takes the largest size at which all of it shows.
const SMALLEST = 0.25;
const HALVINGS = 6;

const root = document.documentElement;

function fitsAt(scale) {
  root.style.setProperty("--fit", scale);
  return root.scrollHeight <= root.clientHeight;
}

function fit() {
  if (fitsAt(1)) return;
  let [fitting, tooLarge] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (fitting + tooLarge) / 2;
    if (fitsAt(middle)) fitting = middle;
    else tooLarge = middle;
  }
  fitsAt(fitting);
}

const table = document.getElementById("table");
const outsideTheClock = ({ target }) => !target.closest?.("#clock");
new MutationObserver((changes) => changes.some(outsideTheClock) && fit()).observe(table, {
  childList: true,
  subtree: true,
  attributeFilter: ["data-version", "open"],
});
table.addEventListener("load", fit, true); // a card's picture
addEventListener("resize", fit);
fit();
