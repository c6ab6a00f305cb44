// Sends the chosen files as one stream in parts, then follows the import. See uploads.py.
import { dropped, picked } from "./dropped.js";
import { refresh } from "./wall.js";

const form = document.querySelector("#upload");
const words = form.dataset;
const { suffixes, partBytes } = JSON.parse(form.querySelector("#upload-settings").textContent);
const [progress, report, skip, again] = ["progress", "report", "skip", "again"].map((id) =>
  document.getElementById(id),
);
const megabytes = (bytes) => Math.ceil(bytes / 2 ** 20);
let upload; // the latest, which can be resumed
let running; // its AbortController, while it runs

function begin(files) {
  if (running || !files.length) return;
  // Videos and the like are named, so that the report can list them, but not sent.
  const wanted = (path) => suffixes.some((suffix) => path.trim().toLowerCase().endsWith(suffix));
  const contents = files.map(({ path, file }) => (wanted(path) ? file : new Blob()));
  const random = [...crypto.getRandomValues(new Uint8Array(16))];
  upload = {
    id: random.map((byte) => byte.toString(16).padStart(2, "0")).join(""),
    manifest: files.map(({ path }, index) => [path, contents[index].size]),
    stream: new Blob(contents),
    partsSent: 0,
  };
  run();
}

async function run() {
  running = new AbortController();
  working(true);
  try {
    const outcome = (await sendParts()) ?? (await importParts());
    if (outcome.summary) await refresh().catch(() => location.reload());
    tell(outcome);
  } catch {
    if (!running.signal.aborted) tell({ heading: words.interrupted, canRetry: true });
  }
  running = null;
  working(false);
}

function post(address, fields) {
  const body = new FormData();
  body.set("csrfmiddlewaretoken", form.elements.csrfmiddlewaretoken.value);
  for (const [name, value] of Object.entries({ upload: upload.id, ...fields }))
    body.set(name, value);
  return fetch(address, { method: "POST", body, signal: running.signal, redirect: "error" });
}

// Returns a refusal, if there is one.
async function sendParts() {
  const { stream, manifest } = upload;
  for (; upload.partsSent * partBytes < stream.size; upload.partsSent++) {
    const start = upload.partsSent * partBytes;
    show(words.sending, megabytes(start), megabytes(stream.size));
    const response = await post(words.parts, {
      number: upload.partsSent,
      content: stream.slice(start, start + partBytes),
      count: manifest.length,
      size: stream.size,
    });
    if (response.status === 422) return response.json();
    if (!response.ok) throw new Error(response.statusText);
  }
  show(words.sending, megabytes(stream.size), megabytes(stream.size));
}

async function importParts() {
  const response = await post(form.action, {
    manifest: new Blob([JSON.stringify(upload.manifest)]),
    kind: form.elements.kind?.value ?? "",
    skip_broken: Boolean(upload.skipBroken),
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const { value, done } = await reader.read();
    if (done) throw new Error("The answer was cut short.");
    const lines = (unfinished + value).split("\n");
    unfinished = lines.pop();
    for (const event of lines.map((line) => JSON.parse(line))) {
      if (!event.total) return event;
      show(words.preparing, event.done + 1, event.total);
    }
  }
}

function working(now) {
  form.querySelector("fieldset").disabled = now;
  progress.hidden = !now;
  if (now) report.hidden = true;
  form.scrollIntoView({ block: "nearest" });
}

function show(text, done, total) {
  progress.querySelector("label").textContent = text
    .replace("{done}", done)
    .replace("{total}", total);
  Object.assign(progress.querySelector("progress"), { max: total || 1, value: done });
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

form.addEventListener("change", ({ target }) => {
  if (target.type !== "file") return;
  begin(picked(target.files));
  target.value = "";
});
skip.addEventListener("click", () => {
  upload.skipBroken = true;
  run();
});
again.addEventListener("click", run);
form.querySelector("#stop").addEventListener("click", () => running?.abort());
addEventListener("beforeunload", (event) => running && event.preventDefault());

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
