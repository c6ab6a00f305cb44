// Saves what is being typed: to the site, for other devices, and here until the site has it.
import { post } from "../site/csrf.js";
import { showRecorder } from "./recorder.js";

const SAVE_AFTER = 700;
const table = document.getElementById("table");
const url = `${table.dataset.url}draft/`;
const storageKey = `draft:${table.dataset.me}:${table.dataset.url}`;
let unsaved = null;
let saving;

function read(box) {
  const value = (name) => box.querySelector(`[name=${name}]`)?.value ?? "";
  return { slot: box.dataset.draft, text: value("text"), title: value("title"), recording: value("recording") };
}

export function currentDraft() {
  const box = table.querySelector("[data-draft]");
  return box && read(box);
}

function fill(draft) {
  const box = table.querySelector("[data-draft]");
  if (!box || box.dataset.draft !== draft?.slot) return false;
  for (const field of box.querySelectorAll("[name]")) {
    if (field.value !== draft[field.name]) field.value = draft[field.name];
  }
  showRecorder();
  if (draft.text || draft.recording) box.closest("details")?.setAttribute("open", "");
  return true;
}

function keep(draft) {
  unsaved = draft;
  try {
    if (draft) localStorage.setItem(storageKey, JSON.stringify(draft));
    else localStorage.removeItem(storageKey);
  } catch {
    // Storage is switched off or full. The site still gets the draft.
  }
}

async function save() {
  clearTimeout(saving);
  const draft = unsaved;
  if (!draft) return;
  const response = await post(url, draft, { keepalive: document.hidden }).catch(() => null);
  if (unsaved !== draft) return;
  if ([204, 409].includes(response?.status)) keep(null);
  else saving = setTimeout(save, 5000);
}

async function fetchFromOtherDevice() {
  const before = JSON.stringify(currentDraft());
  const draft = await fetch(url).then((response) => response.json(), () => null);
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
  try {
    const draft = JSON.parse(localStorage.getItem(storageKey));
    keep(fill(draft) ? draft : null);
    save();
  } catch {
    // As above.
  }
}
