// Small comforts on the stage, which works without them.
const table = document.getElementById("table");

// Gives the chosen card of each picker a large copy, and no other. Call this with each new board.
export function showChosenCards() {
  for (const radio of table.querySelectorAll(".picker input")) {
    const place = radio.closest(".place");
    const large = place.querySelector(".large");
    if (!radio.checked) large?.remove();
    if (large || !radio.checked) continue;
    const picture = place.querySelector(".card > img").cloneNode();
    const link = document.getElementById("large-card").content.firstElementChild.cloneNode();
    link.href = picture.src;
    place.appendChild(link).append(picture);
  }
}

table.addEventListener("change", showChosenCards);

// A picker with no room to show the tapped card large opens it over the page.
table.addEventListener("click", ({ target, detail: isTap }) => {
  if (!isTap || !target.matches(".picker input")) return;
  showChosenCards();
  const large = target.closest(".place").querySelector(".large");
  if (!large.offsetWidth) large.click();
});

table.addEventListener("click", ({ target }) => {
  const isPlayer = target.closest("body:not(.screen) #players");
  if (isPlayer) document.getElementById("scores").showPopover();
});

// Phones hide their scroll bars, so a story that goes on says so. Call this now and then.
export function markLongStories() {
  for (const panel of table.querySelectorAll(".story")) {
    const left = panel.scrollHeight - panel.clientHeight - panel.scrollTop;
    panel.toggleAttribute("data-more", left > 8);
  }
}
