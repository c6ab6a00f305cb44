// Records a story, and saves it with the draft. The site converts whatever this browser makes.
import { ask } from "./own_requests.js";
import { erasuresIn } from "./slots.js";
import {
  addPart,
  change,
  drop,
  linkTo,
  newTake,
  recordingsUrl,
  restoreTakes,
  soundOf,
  takes,
} from "./takes.js";
import { allowUse, offerBack, watchOffers } from "./unsent_takes.js";

const LONGEST_SECONDS = 180;
// All but this much of a take survives a tab that is killed.
const PART_MS = 1000;
const RETRY_AFTER = 10000;
const PASSING_FAULTS = [undefined, 502, 503, 504];
const AT_REST = ["off", "empty", "done", "insecure", "unsupported"];
const table = document.getElementById("table");
let running = null; // { recorder, take }
let retry;

const theBox = () => table.querySelector(".recorder");
const slotOf = (box) => box?.closest("[data-draft]").dataset.draft;
const takesOf = (box) =>
  [...takes.values()].filter((take) => take.slot === slotOf(box) && !take.offered);
const unsavedTake = (box) => takesOf(box).findLast((take) => !take.key);

function show(box, state) {
  box.dataset.state = state;
  const hadFocus = box.contains(document.activeElement);
  // After a take that failed, the one before it would still be sent, so it stays on view.
  const kept =
    box.querySelector("input").value && !["asking", "recording", "saving"].includes(state);
  for (const part of box.querySelectorAll("[data-when]")) {
    const states = part.dataset.when.split(" ");
    part.classList.toggle(
      "shown",
      states.includes(state) || Boolean(kept && states.includes("kept")),
    );
  }
  if (hadFocus) (box.querySelector("button.shown") ?? box).focus({ preventScroll: true });
  allowUse();
}

function showSaved(box) {
  const key = box.querySelector("input").value;
  const audio = box.querySelector("audio");
  const source = `${recordingsUrl}${key}.mp3`;
  if (!key) audio.pause();
  else if (audio.getAttribute("src") !== source) audio.src = source;
  for (const take of takesOf(box)) if (take.key && take.key !== key) drop(take);
  if (key && !takes.has(key)) newTake(slotOf(box), key);
  const cannot = !isSecureContext ? "insecure" : !window.MediaRecorder && "unsupported";
  show(box, cannot || (key ? "done" : "empty"));
}

function showFailure(box, take, reason) {
  const words = box.querySelector("[data-offline]");
  words.textContent = reason || words.dataset.offline;
  if (take) linkTo(take, box.querySelector("a"));
  box.closest("details")?.setAttribute("open", "");
  show(box, take ? "failed" : "rejected");
}

function keep(box, key) {
  takesOf(box).forEach(drop);
  const field = box.querySelector("input");
  field.value = key;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  showSaved(box);
}

function record(box, stream, release) {
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 64000 });
  const began = Date.now();
  const tick = () => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    box.querySelector(".elapsed").textContent = new Date(seconds * 1000)
      .toISOString()
      .slice(15, 19);
    if (seconds >= LONGEST_SECONDS || !box.isConnected) acts.stop();
  };
  recorder.start(PART_MS);
  for (const earlier of takesOf(box)) if (!earlier.key) drop(earlier);
  const take = newTake(slotOf(box));
  running = { recorder, take };
  const ticking = setInterval(tick, 250);
  recorder.ondataavailable = (event) => {
    addPart(take, event.data);
    tick(); // a hidden tab's timers are slowed
  };
  recorder.onstop = () => {
    clearInterval(ticking);
    release();
    if (running?.take === take) running = null;
    if (box.isConnected) acts.upload(box, take);
    else showRecorder();
  };
  tick();
  show(box, "recording");
}

const acts = {
  async start(box) {
    for (const audio of document.querySelectorAll("audio")) audio.pause();
    show(box, "asking"); // takes the button away, so that a second tap starts no second recorder
    let stream;
    const release = () => {
      for (const track of stream?.getTracks() ?? []) track.stop();
    };
    try {
      stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      record(box, stream, release);
    } catch {
      release();
      const take = unsavedTake(box);
      if (take) showFailure(box, take, box.querySelector("[data-when=refused]").textContent);
      else show(box, "refused");
    }
  },

  stop() {
    if (running?.recorder.state === "recording") running.recorder.stop();
  },

  async upload(box, take = unsavedTake(box)) {
    clearTimeout(retry);
    show(box, "saving");
    const body = new FormData();
    body.set("slot", take.slot);
    body.set("take", take.id);
    body.set("sound", soundOf(take));
    const response = await ask(recordingsUrl, { method: "POST", body });
    const answer = await response?.text().catch(() => null);
    if (!box.isConnected) return; // the take has been offered back
    if (response?.ok && answer) return keep(box, JSON.parse(answer).recording);

    const isUseless = response?.status === 422 && !response.headers.has("X-Too-Late");
    if (isUseless) drop(take);
    const isExplained = response?.headers.get("Content-Type")?.startsWith("text/plain");
    showFailure(box, isUseless ? null : take, isExplained && answer);
    if (PASSING_FAULTS.includes(response?.status))
      retry = setTimeout(sendAgain, RETRY_AFTER * (1 + Math.random()));
  },

  discard(box) {
    clearTimeout(retry);
    // A take that failed goes alone, and the one before it stays.
    keep(box, unsavedTake(box) ? box.querySelector("input").value : "");
  },
};

function sendAgain() {
  if (theBox()?.dataset.state === "failed") acts.upload(theBox());
}

export function showRecorder() {
  const box = theBox();
  const slot = slotOf(box);
  for (const take of takes.values()) {
    if (!take.offered && erasuresIn(take.slot) < erasuresIn(slot)) drop(take);
    else if ((take.offered || take.slot !== slot) && take !== running?.take) offerBack(take);
  }
  allowUse();
  if (!AT_REST.includes(box?.dataset.state)) return;
  showSaved(box);
  const leftByLastPage = unsavedTake(box);
  if (leftByLastPage) showFailure(box, leftByLastPage);
}

watchOffers((take) => {
  const box = theBox();
  change(take, { slot: slotOf(box), offered: false });
  box.closest("details")?.setAttribute("open", "");
  box.focus();
  acts.upload(box, take);
});

table.addEventListener("click", (event) => {
  const button = event.target.closest(".recorder [data-act]");
  if (button) acts[button.dataset.act](button.closest(".recorder"));
});

addEventListener("online", sendAgain);
document.addEventListener("site:other-user", acts.stop);

// The take is stored, but the table would wait for it in vain.
addEventListener("beforeunload", (event) => {
  if (["recording", "saving", "failed"].includes(theBox()?.dataset.state)) event.preventDefault();
});

restoreTakes().then(showRecorder);
