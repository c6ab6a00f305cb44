// The tab's title and icon show when it is the player's turn.
const icon = document.querySelector("link[rel=icon]");
const title = document.title;

export function markTab(mark) {
  document.title = mark ? `(${mark}) ${title}` : title;
  const href = mark ? icon.dataset.turn : icon.dataset.calm;
  if (icon.getAttribute("href") !== href) icon.href = href;
}
