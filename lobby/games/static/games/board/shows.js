// Plays shows: a reveal, or an example turn. docs/adding-a-game.md lists a show's attributes.
// A copy is played outside the board, so the game goes on behind it and cuts nothing off.
import { cue } from "../cues.js";
import { ask } from "../stories/own_requests.js";
import { withStorage } from "./storage.js";

const FIRST_BEAT = 1500;
const BEAT = 1200;
const HOLD = 6000;
const FLIGHT = 800;
const DOUBLE_TAP = 350;
const REMEMBERED = 8;
const byId = (id) => document.getElementById(id);
const [table, stage, scene] = ["table", "show", "show-scene"].map(byId);
const storageKey = `storytable:shown:${table.dataset.me}:${table.dataset.url}`;
const isScreen = document.body.matches(".screen");
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

const known = new Set();
const queue = [];
let playing = null; // { show, beats, beatAt, timer, headline, isHeld }

const watched = () => withStorage((storage) => JSON.parse(storage.getItem(storageKey))) ?? [];

function noteWatched(show) {
  const names = [...watched(), show.dataset.show].slice(-REMEMBERED);
  withStorage((storage) => storage.setItem(storageKey, JSON.stringify(names)));
  // If this was all that was missed, there is no more news to read.
  const news = byId("news");
  if (news?.dataset.missed === "1" && news.dataset.latest === show.dataset.chapter) {
    news.querySelector("form").requestSubmit();
  }
}

// The seats give away no points, and no crown, that a show has yet to bring.
function showScores() {
  const pending = [playing?.show, ...queue].filter((show) => show?.matches(".first-time"));
  const isCrowning = pending.some((show) => show.querySelector(".crown-mark:not(.shown)"));
  table.classList.toggle("crowning", isCrowning);
  const gains = pending.flatMap((show) => [...show.querySelectorAll("[data-points]")]);
  for (const score of table.querySelectorAll("[data-seat] [data-score]")) {
    const mine = gains.filter((gain) => gain.dataset.to === score.parentElement.dataset.seat);
    score.textContent = mine.reduce((sum, gain) => sum - gain.dataset.points, score.dataset.score);
  }
}

async function fly(gain) {
  const seat = table.querySelector(`[data-seat="${gain.dataset.to}"] .portrait`);
  if (seat && !isStill()) {
    const flier = document.body.appendChild(gain.querySelector("b").cloneNode(true));
    flier.className = "flying";
    const at = (element) => {
      const { left, top } = element.getBoundingClientRect();
      return { translate: `${left}px ${top}px` };
    };
    await flier.animate([at(gain), at(seat)], { duration: FLIGHT, easing: "ease-in-out" }).finished;
    flier.remove();
    seat.animate({ scale: [1, 1.3, 1] }, 300);
  }
  delete gain.dataset.points;
  showScores();
}

// The show's elements that have a `data-beat`, in groups that come together.
function beatsOf(show) {
  const parts = [...show.querySelectorAll("[data-beat]")];
  const numbers = [...new Set(parts.map((part) => Number(part.dataset.beat)))];
  return numbers
    .sort((a, b) => a - b)
    .map((n) => parts.filter((p) => Number(p.dataset.beat) === n));
}

function later(act, wait) {
  clearTimeout(playing.timer);
  playing.timer = setTimeout(act, wait);
}

function nextBeat() {
  const beat = playing.beats.shift();
  const hasScenes = playing.show.matches("[data-scenes]");
  if (!beat) return hasScenes ? close() : finish();
  for (const part of scene.querySelectorAll(".current")) part.classList.remove("current");
  for (const part of beat) {
    part.classList.add("shown", "current");
    if (part.dataset.cue) cue(part.dataset.cue);
    if (part.matches("[data-scroll]") && !playing.isHeld) {
      part.scrollIntoView({ inline: "center", block: "nearest" });
    }
    if (part.matches(".verdict, .scene, header")) byId("announcer").textContent = part.textContent;
    part.querySelectorAll("[data-points]").forEach(fly);
  }
  showScores();
  playing.beatAt = Date.now();
  if (hasScenes && playing.isHeld) return;
  later(nextBeat, Math.max(...beat.map((part) => Number(part.dataset.wait ?? BEAT))));
}

// The player sets the pace from now on. A press just after a scene came was meant for the last.
function nextScene() {
  const isLate = !playing.isHeld && Date.now() - playing.beatAt < BEAT;
  const isFirst = scene.querySelectorAll(".shown").length === 1;
  playing.isHeld = true;
  clearTimeout(playing.timer);
  if (isFirst || !isLate) nextBeat();
}

function showButtons({ why = false, skip = false, next = false }) {
  const hadFocus = stage.contains(document.activeElement);
  for (const [name, wanted] of Object.entries({ why, skip, next })) {
    byId(`show-${name}`).hidden = !wanted;
  }
  if (hadFocus) byId(next ? "show-next" : "show-skip").focus();
}

// Leaves the result standing. Against a clock it then closes, unless its player is looking closer.
function finish() {
  const { show } = playing;
  clearTimeout(playing.timer);
  playing.beats = [];
  show.classList.remove("playing", "first-time");
  showScores();
  showButtons({ why: show.matches("[data-explained]"), next: true });
  const closes = isScreen || ("live" in table.dataset && byId("clock"));
  if (closes) later(() => playing.isHeld || close(), Number(show.dataset.hold ?? HOLD));
}

function close() {
  const hadFocus = stage.contains(document.activeElement);
  clearTimeout(playing.timer);
  noteWatched(playing.show);
  playing = null;
  stage.hidden = true;
  ignoreTaps();
  scene.replaceChildren();
  playNext(hadFocus);
  showScores();
  if (hadFocus && !playing) (table.querySelector("[data-focus]") ?? byId("headline")).focus();
}

// A show waits for someone who is writing, recording, in a drawer, or not looking.
function isBusy() {
  const field = document.activeElement;
  const isTyping = field.matches("#play :is(textarea, input:not([type]))") && field.value;
  const other = table.querySelector(".recorder[data-state=recording], .drawer:popover-open");
  return document.hidden || isTyping || other || byId("enlarged").open;
}

export function playNext(takesFocus = false) {
  if (playing || !queue.length || isBusy()) return;
  const show = queue.shift();
  const hasScenes = show.matches("[data-scenes]");
  const wasOnStage = document.activeElement.matches("body, #play *, #headline");
  playing = { show, beats: beatsOf(show), headline: byId("headline").textContent };
  show.classList.add("playing");
  scene.replaceChildren(show);
  byId("show-meanwhile").textContent = "";
  showButtons({ skip: true, next: hasScenes });
  stage.hidden = false;
  if (takesFocus || wasOnStage) stage.focus();
  if (hasScenes || show.querySelector("[data-at-once]")) nextBeat();
  else later(nextBeat, FIRST_BEAT);
}

function playNow(shows) {
  table.querySelector(".drawer:popover-open")?.hidePopover();
  queue.unshift(...shows);
  if (playing) close();
  playNext(true);
}

async function playExample(link) {
  const response = await ask(link.href);
  const page = new DOMParser().parseFromString((await response?.text()) ?? "", "text/html");
  const example = page.querySelector("[data-scenes]");
  const isOn = [playing?.show, ...queue].some((show) => show?.matches("[data-scenes]"));
  if (example && !isOn) playNow([example]);
  return example;
}

// Call this with each new board. Returns whether it has brought a show.
export function queueShows({ onLoad = false } = {}) {
  const fresh = [...table.querySelectorAll("#board [data-show]")].filter((show) => {
    const name = show.dataset.show;
    const isNews = !onLoad || show.closest("[data-fresh]") || byId("news");
    const isNew = isNews && !known.has(name) && !watched().includes(name);
    known.add(name);
    return isNew;
  });
  for (const show of fresh) {
    queue.push(show.cloneNode(true));
    queue.at(-1).classList.add("first-time");
  }
  playNext();
  showScores();
  const headline = byId("headline").textContent;
  if (playing && headline !== playing.headline && !queue.length) {
    const note = byId("show-meanwhile");
    note.textContent = `${note.dataset.label} ${headline}`;
  }
  return fresh.length > 0;
}

// A tap that was meant for the button before must not land on the one that has taken its place.
function ignoreTaps() {
  table.classList.add("just-sent");
  setTimeout(() => table.classList.remove("just-sent"), DOUBLE_TAP);
}

function onPress(id, act) {
  byId(id).addEventListener("click", () => {
    ignoreTaps();
    act(playing.show.matches("[data-scenes]"));
  });
}

export function watchShows() {
  onPress("show-skip", (hasScenes) => (hasScenes ? close() : finish()));
  onPress("show-next", (hasScenes) => (hasScenes ? nextScene() : close()));
  for (const closer of [scene, byId("show-why")]) {
    for (const type of ["pointerdown", "keydown"]) {
      closer.addEventListener(type, () => (playing.isHeld = !isScreen));
    }
  }
  addEventListener("keydown", ({ key }) => {
    while (key === "Escape" && playing && !isBusy()) close();
  });
  table.addEventListener("click", async (event) => {
    if (event.target.closest("[data-replay]")) {
      playNow([...table.querySelectorAll("#board [data-show]")].map((s) => s.cloneNode(true)));
    }
    const link = event.target.closest("[data-example]");
    if (!link) return;
    event.preventDefault();
    if (!(await playExample(link))) location.assign(link.href);
  });
  const first = byId("first-example");
  if (first && !watched().length) playExample(first);
}
