// Offers back a take that the game has moved on from.
import { ask } from "./own_requests.js";
import { addPart, change, drop, linkTo, recordingsUrl, takes } from "./takes.js";

const offers = document.getElementById("unsent-takes");
const fetching = new Set();

// Only the site knows whether a take that it has was told, perhaps from another device, or erased.
async function fetchIfUnsent(take) {
  if (fetching.has(take)) return;
  fetching.add(take);
  const response = await ask(`${recordingsUrl}${take.key}.mp3?unsent`);
  const sound = response?.ok && (await response.blob().catch(() => null));
  fetching.delete(take);
  if (response?.status === 404) drop(take);
  if (!sound || !takes.has(take.id)) return;
  addPart(take, sound);
  offerBack(take);
}

export function offerBack(take) {
  if (!take.parts.length) return take.key ? fetchIfUnsent(take) : drop(take);
  if ([...offers.children].some((offer) => offer.dataset.take === take.id)) return;
  const offer = document.getElementById("unsent-take").content.firstElementChild.cloneNode(true);
  offer.dataset.take = take.id;
  linkTo(take, offer.querySelector("a"));
  offer.querySelector("audio").src = take.address;
  // What came back from the site is an MP3, which it does not take in.
  if (take.key) offer.querySelector("[data-use]").remove();
  offers.append(offer);
  if (!take.offered) offer.scrollIntoView({ block: "center" });
  change(take, { offered: true });
  allowUse();
}

// A take can be used while there is a recorder that holds no other.
export function allowUse() {
  const isFree = document.querySelector(".recorder[data-state=empty]");
  for (const button of offers.querySelectorAll("[data-use]")) button.hidden = !isFree;
}

export function watchOffers(use) {
  offers.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button) return;
    const offer = button.closest("[data-take]");
    const take = takes.get(offer.dataset.take);
    offer.remove();
    if (button.matches("[data-use]")) use(take);
    else drop(take);
  });
}
