// Sends the chosen files as one stream in parts, then follows the import. See uploads.py and queue.py.
import { dropped, picked } from "./dropped.js";
import { refresh } from "./refresh.js";
import { shrink } from "./shrink.js";

const form = document.querySelector("#upload");
const wordsForm = document.querySelector("#words form");
const settings = JSON.parse(form.querySelector("#upload-settings").textContent);
const [progress, report, skip, again, mayLeave] = [
  "progress",
  "report",
  "skip",
  "again",
  "may-leave",
].map((id) => document.getElementById(id));
const words = progress.dataset;
const RETRY_SECONDS = [1, 2, 4, 8, 15];
const megabytes = (bytes) => Math.ceil(bytes / 2 ** 20);
const pause = (seconds) => new Promise((done) => setTimeout(done, seconds * 1000));
const endsIn = (suffixes, path) => suffixes.some((end) => path.trim().toLowerCase().endsWith(end));
let upload; // the latest, which can be resumed
let running; // its AbortController, while it runs

function newId() {
  const bytes = [...crypto.getRandomValues(new Uint8Array(16))];
  const hex = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

// `from` is the form whose choice of kind counts.
function begin(files, from = form, onAdded = () => {}) {
  if (running || !files.length) return;
  upload = { id: newId(), files, kind: from.elements.kind?.value ?? "", partsSent: 0, onAdded };
  run();
}

async function run() {
  running = new AbortController();
  working(true);
  try {
    const outcome = (await sendParts()) ?? (await followImport());
    if (outcome.summary) {
      upload.onAdded?.();
      await refresh().catch(() => location.reload());
    }
    tell(outcome);
  } catch {
    if (!running.signal.aborted) tell({ heading: words.interrupted, canRetry: true });
  }
  running = null;
  working(false);
}

// Tries again for half a minute. Each request here is safe to repeat.
async function request(address, fields) {
  const body = fields && new FormData();
  body?.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  for (const [name, value] of Object.entries(fields ?? {})) body.set(name, value);
  const options = {
    method: body ? "POST" : "GET",
    body,
    signal: running.signal,
    redirect: "manual",
  };
  for (const seconds of RETRY_SECONDS) {
    const response = await fetch(address, options).catch(() => null);
    running.signal.throwIfAborted();
    if (response?.ok || response?.status === 422) return response;
    if (response && response.status < 500) break;
    progress.querySelector("label").textContent = words.retrying;
    await pause(seconds);
  }
  throw new Error("No answer.");
}

async function pack() {
  const contents = [];
  for (const { path, file } of upload.files) {
    running.signal.throwIfAborted();
    if (settings.shrinkTo && file.type)
      show(words.shrinking, contents.length + 1, upload.files.length);
    // Videos and the like are named, so that the report can list them, but not sent.
    if (!endsIn(settings.suffixes, path)) contents.push(new Blob());
    else contents.push(settings.shrinkTo ? await shrink(file, settings.shrinkTo) : file);
  }
  upload.manifest = upload.files.map(({ path }, index) => [path, contents[index].size]);
  upload.stream = new Blob(contents);
}

// Returns a refusal, if there is one.
async function sendParts() {
  if (upload.isQueued || upload.skipBroken) return;
  if (!upload.stream) await pack();
  const { stream, manifest } = upload;
  const { partBytes } = settings;
  for (; upload.partsSent * partBytes < stream.size; upload.partsSent++) {
    const start = upload.partsSent * partBytes;
    show(words.sending, megabytes(start), megabytes(stream.size));
    const response = await request(form.dataset.parts, {
      upload: upload.id,
      number: upload.partsSent,
      content: stream.slice(start, start + partBytes),
      count: manifest.length,
      pictures: manifest.filter(([path]) => endsIn(settings.pictures, path)).length,
      size: stream.size,
    });
    if (response.status === 422) return response.json();
  }
}

async function followImport() {
  const address = `${form.action}${upload.id}/`;
  const fields = upload.isQueued
    ? null
    : {
        upload: upload.id,
        manifest: new Blob([JSON.stringify(upload.manifest ?? [])]),
        kind: upload.kind ?? "",
        skip_broken: Boolean(upload.skipBroken),
      };
  let answer = await request(fields ? form.action : address, fields);
  upload.isQueued = true;
  for (;;) {
    const state = await answer.json();
    if (state.summary || state.reasons) return state;
    mayLeave.hidden = false;
    show(state.total ? words.preparing : words.waiting, state.done + 1, state.total);
    await pause(0.7);
    // A POST stops it, unless its cards have just been added.
    answer = await request(address, upload.isStopping ? {} : null);
  }
}

function working(now) {
  form.querySelector("fieldset").disabled = now;
  for (const control of wordsForm?.querySelectorAll("button, [type=file]") ?? [])
    control.disabled = now;
  progress.hidden = !now;
  mayLeave.hidden = true;
  if (now) report.hidden = true;
  (now ? progress : report).scrollIntoView({ block: "nearest" });
}

function show(text, done, total) {
  const bar = progress.querySelector("progress");
  progress.querySelector("label").textContent = text
    .replace("{done}", done)
    .replace("{total}", total);
  if (total) Object.assign(bar, { max: total, value: done });
  else bar.removeAttribute("value");
}

function tell({ summary, heading, notes, reasons, canSkip, canRetry }) {
  const item = (textContent) => Object.assign(document.createElement("li"), { textContent });
  report.hidden = false;
  report.className = summary ? "done" : "refused";
  report.querySelector("strong").textContent = summary ?? heading ?? words.refused;
  report.querySelector("ul").replaceChildren(...(notes ?? reasons ?? []).map(item));
  skip.hidden = !canSkip;
  again.hidden = !canRetry;
}

for (const each of [form, wordsForm]) {
  each?.addEventListener("change", ({ target }) => {
    if (target.type !== "file") return;
    begin(picked(target.files), each);
    target.value = "";
  });
}
wordsForm?.addEventListener("submit", (event) => {
  event.preventDefault();
  // The mark settles its encoding. The list stays in its box until its cards are there.
  const file = new Blob(["\ufeff", wordsForm.elements.words.value]);
  begin([{ path: wordsForm.dataset.file, file }], wordsForm, () => {
    wordsForm.elements.words.value = "";
    wordsForm.parentElement.open = false;
  });
});
skip.addEventListener("click", () => {
  if (running) return;
  Object.assign(upload, { skipBroken: true, isQueued: false });
  run();
});
again.addEventListener("click", () => running || run());
progress.querySelector("#stop").addEventListener("click", () => {
  if (upload.isQueued) upload.isStopping = true;
  else running?.abort();
});
addEventListener("beforeunload", (event) => running && !upload.isQueued && event.preventDefault());

// A picture dragged from the wall itself also counts as a file.
let draggingOwn = false;
addEventListener("dragstart", () => (draggingOwn = true));
addEventListener("dragend", () => (draggingOwn = false));
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, async (event) => {
    if (draggingOwn || !event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("hovered", type === "dragover");
    if (type === "drop") begin(await dropped(event.dataTransfer));
  });
}

document.querySelector(".workshop").classList.add("has-script");
if (settings.running) {
  upload = { id: settings.running, isQueued: true };
  run();
}
