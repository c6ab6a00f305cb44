// Saves what is being typed: to the site, for other devices, and here until the site has it.
import { loadDraft, storeDraft } from "./local_copies.js";
import { ask, isOwnPage } from "./own_requests.js";
import { showRecorder } from "./recorder.js";
import { erasuresIn } from "./slots.js";

const SAVE_AFTER = 700;
const table = document.getElementById("table");
const url = `${table.dataset.url}draft/`;
let unsaved = null;
let saving;

function read(box) {
  const value = (name) => box.querySelector(`[name=${name}]`)?.value ?? "";
  return {
    slot: box.dataset.draft,
    text: value("text"),
    title: value("title"),
    recording: value("recording"),
  };
}

export function currentDraft() {
  const box = table.querySelector("[data-draft]");
  return box && read(box);
}

// Whether a draft that was on this page belonged to a story that has been erased since.
export const wasErased = (draft) => erasuresIn(draft.slot) < erasuresIn(currentDraft()?.slot);

function fill(draft) {
  const box = table.querySelector("[data-draft]");
  if (!box || box.dataset.draft !== draft?.slot) return false;
  for (const field of box.querySelectorAll("[name]")) {
    if (field.value !== draft[field.name]) field.value = draft[field.name];
  }
  showRecorder();
  // Not over a move that is waiting.
  if ((draft.text || draft.recording) && !box.closest(".busy"))
    box.closest("details")?.setAttribute("open", "");
  return true;
}

function keep(draft) {
  unsaved = draft;
  storeDraft(table.dataset.url, draft);
}

async function save() {
  clearTimeout(saving);
  const draft = unsaved;
  if (!draft) return;
  const response = await ask(url, {
    method: "POST",
    body: new URLSearchParams(draft),
    keepalive: document.hidden,
  });
  if (unsaved !== draft) return;
  if ([204, 409].includes(response?.status)) keep(null);
  else if (isOwnPage()) saving = setTimeout(save, 5000);
}

async function fetchFromOtherDevice() {
  const before = JSON.stringify(currentDraft());
  const draft = await (await ask(url))?.json();
  if (!unsaved && before === JSON.stringify(currentDraft())) fill(draft);
}

export function watchDrafts() {
  table.addEventListener("input", (event) => {
    const box = event.target.closest("[data-draft]");
    if (!box) return;
    keep(read(box));
    clearTimeout(saving);
    saving = setTimeout(save, SAVE_AFTER);
  });
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) save();
    else if (currentDraft()) fetchFromOtherDevice().catch(() => {});
  });
  const draft = loadDraft(table.dataset.url);
  keep(fill(draft) ? draft : null);
  save();
}
