// Records a story, and saves it with the draft. The site converts whatever this browser makes.
import { csrfHeader } from "../site/csrf.js";

const LONGEST_SECONDS = 180;
const table = document.getElementById("table");
const url = `${table.dataset.url}recordings/`;
let running = null;
let sound = null;

function show(box, state) {
  box.dataset.state = state;
  const hadFocus = box.contains(document.activeElement);
  // After a take that failed, the one before it would still be sent, so it stays on view.
  const kept = box.querySelector("input").value && !["asking", "recording", "saving"].includes(state);
  for (const part of box.querySelectorAll("[data-when]")) {
    const states = part.dataset.when.split(" ");
    part.classList.toggle("shown", states.includes(state) || Boolean(kept && states.includes("kept")));
  }
  if (hadFocus) (box.querySelector("button.shown") ?? box).focus({ preventScroll: true });
}

function showSaved(box) {
  const key = box.querySelector("input").value;
  const audio = box.querySelector("audio");
  const source = `${url}${key}.mp3`;
  if (!key) audio.pause();
  else if (audio.getAttribute("src") !== source) audio.src = source;
  const cannot = !isSecureContext ? "insecure" : !window.MediaRecorder && "unsupported";
  show(box, cannot || (key ? "done" : "empty"));
}

function keep(box, key) {
  const field = box.querySelector("input");
  field.value = key;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  showSaved(box);
}

function record(box, stream, release) {
  const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 64000 });
  const chunks = [];
  const began = Date.now();
  const tick = () => {
    const seconds = Math.floor((Date.now() - began) / 1000);
    box.querySelector(".elapsed").textContent = new Date(seconds * 1000).toISOString().slice(15, 19);
    if (seconds >= LONGEST_SECONDS || !box.isConnected) acts.stop();
  };
  recorder.start();
  running = recorder;
  const ticking = setInterval(tick, 250);
  recorder.ondataavailable = (event) => chunks.push(event.data);
  recorder.onstop = () => {
    clearInterval(ticking);
    release();
    sound = new Blob(chunks);
    if (box.isConnected) acts.upload(box);
  };
  tick();
  show(box, "recording");
}

const acts = {
  async start(box) {
    for (const audio of document.querySelectorAll("audio")) audio.pause();
    show(box, "asking"); // takes the button away, so that a second tap starts no second recorder
    let stream;
    const release = () => stream?.getTracks().forEach((track) => track.stop());
    try {
      stream = await navigator.mediaDevices.getUserMedia({ audio: true });
      record(box, stream, release);
    } catch {
      release();
      show(box, "refused");
    }
  },

  stop() {
    if (running?.state === "recording") running.stop();
  },

  async upload(box) {
    show(box, "saving");
    const body = new FormData();
    body.set("slot", box.closest("[data-draft]").dataset.draft);
    body.set("sound", sound);
    const words = box.querySelector("[data-offline]");
    words.textContent = words.dataset.offline;
    try {
      const response = await fetch(url, { method: "POST", headers: csrfHeader(), body });
      if (response.ok) return keep(box, (await response.json()).recording);
      if ([422, 429].includes(response.status)) words.textContent = await response.text();
      show(box, response.status === 422 ? "rejected" : "failed");
    } catch {
      show(box, "failed");
    }
  },

  discard: (box) => keep(box, ""),
};

export function showRecorder() {
  const box = table.querySelector(".recorder");
  if (["off", "empty", "done", "insecure", "unsupported"].includes(box?.dataset.state)) showSaved(box);
}

table.addEventListener("click", (event) => {
  const button = event.target.closest(".recorder [data-act]");
  if (button) acts[button.dataset.act](button.closest(".recorder"));
});

// Until the site has it, a take exists only in this page.
addEventListener("beforeunload", (event) => {
  const state = table.querySelector(".recorder")?.dataset.state;
  if (["recording", "saving", "failed"].includes(state)) event.preventDefault();
});
