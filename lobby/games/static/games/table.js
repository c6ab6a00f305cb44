import { markTab } from "../site/tab.js";
import { dropStaleErrors } from "./board/notices.js";
import { showOnline } from "./board/online.js";
import { playNext, queueShows, watchShows } from "./board/shows.js";
import { markLongStories, showChosenCards } from "./board/stage.js";
import "./board/viewport.js";
import { peekAtChat } from "./chat.js";
import { setServerTime, showTimeLeft } from "./clock.js";
import { watchConnection } from "./connection.js";
import { cue, cueChanges, watchMute } from "./cues.js";
import { morph, rememberDetails } from "./morph.js";
import { showNotice, wasSent } from "./sending.js";
import { currentDraft, wasErased, watchDrafts } from "./stories/drafts.js";
import { showRecorder } from "./stories/recorder.js";
import { followWakeLock } from "./wake_lock.js";

const byId = (id) => document.getElementById(id);
const table = byId("table");
const board = byId("board");

function announce(words) {
  byId("announcer").textContent = words;
}

function tick() {
  playNext();
  markLongStories();
  const wasShort = table.classList.contains("short-of-time");
  const isShort = table.classList.toggle("short-of-time", showTimeLeft());
  if (!isShort || wasShort) return;
  if (byId("short-of-time")) announce(byId("short-of-time").textContent);
  if (board.dataset.myTurn === "1") cue("hurry");
}

function boardIsNew({ onLoad = false } = {}) {
  setServerTime(Number(board.dataset.now));
  rememberDetails(board);
  markTab(board.dataset.myTurn === "1" && table.dataset.yourTurn);
  showRecorder();
  peekAtChat();
  showOnline();
  showChosenCards();
  cueChanges(board, table.classList.contains("sending-move"), queueShows({ onLoad }));
  followWakeLock();
  tick();
}

function update(fresh) {
  if (Number(fresh.dataset.version) < Number(board.dataset.version)) return;
  const headline = byId("headline").textContent;
  const draft = currentDraft();
  const hadFocus = board.contains(document.activeElement);
  const hadField = board.querySelector("[data-focus]");

  morph(board, fresh);
  htmx.process(board);
  boardIsNew();

  if (byId("enlarged").open && !byId("enlarged").shownFor.isConnected) byId("enlarged").close();
  if (
    draft?.text &&
    !wasSent(draft.text) &&
    !wasErased(draft) &&
    draft.slot !== currentDraft()?.slot
  ) {
    showNotice("kept");
    byId("notice").querySelector("textarea").value = draft.text;
  }
  if (!board.contains(document.activeElement)) {
    const field = hadField ? null : board.querySelector("[data-focus]");
    if (field) field.focus();
    else if (hadFocus) byId("headline").focus({ preventScroll: true });
  }
  if (byId("headline").textContent !== headline) stageChanged();
}

function stageChanged() {
  announce(byId("headline").textContent);
  dropStaleErrors();
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, _target, fragment) {
    if (style !== "morph") return false;
    update(fragment.firstElementChild);
    return true;
  },
});

boardIsNew({ onLoad: true });
watchShows();
watchMute();
watchDrafts();
watchConnection();
setInterval(tick, 250);
