// Brings the parts of the page that are marked `data-refreshed` up to date.
const preparations = [];

// A function that is given the fresh page first, and may move elements of this one into it.
export const beforeRefresh = (prepare) => preparations.push(prepare);

export async function refresh(response) {
  const text = await (response ?? (await fetch(location.pathname + location.search))).text();
  const page = new DOMParser().parseFromString(text, "text/html");
  const focused = document.activeElement;
  for (const prepare of preparations) await prepare(page);
  for (const part of document.querySelectorAll("[data-refreshed]")) {
    part.replaceChildren(...page.getElementById(part.id).children);
  }
  // They spoke of the deck as it was.
  for (const old of document.querySelectorAll(".messagelist, main > .banner")) old.remove();
  document.querySelector(".workshop").before(...page.querySelectorAll("main > .banner.error"));
  focused?.focus({ preventScroll: true });
}
