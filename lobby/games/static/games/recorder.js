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
  for (const part of box.querySelectorAll("[data-when]")) {
    part.classList.toggle("shown", part.dataset.when.split(" ").includes(state));
  }
  if (hadFocus) box.querySelector("button.shown")?.focus();
}

function showSaved(box) {
  const key = box.querySelector("input").value;
  const audio = box.querySelector("audio");
  const source = `${url}${key}.mp3`;
  if (!key) audio.pause();
  else if (audio.getAttribute("src") !== source) audio.src = source;
  const cannot = !isSecureContext ? "insecure" : !window.MediaRecorder && "unsupported";
  show(box, key ? "done" : cannot || "empty");
}

function keep(box, key) {
  const field = box.querySelector("input");
  field.value = key;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  showSaved(box);
}

const acts = {
  async start(box) {
    box.querySelector("audio").pause();
    const stream = await navigator.mediaDevices.getUserMedia({ audio: true }).catch(() => null);
    if (!stream) return show(box, "refused");
    const recorder = new MediaRecorder(stream, { audioBitsPerSecond: 64000 });
    const chunks = [];
    const began = Date.now();
    const tick = () => {
      const seconds = Math.floor((Date.now() - began) / 1000);
      box.querySelector(".elapsed").textContent = new Date(seconds * 1000).toISOString().slice(15, 19);
      if (seconds >= LONGEST_SECONDS || !box.isConnected) acts.stop();
    };
    const ticking = setInterval(tick, 250);
    recorder.ondataavailable = (event) => chunks.push(event.data);
    recorder.onstop = () => {
      clearInterval(ticking);
      for (const track of stream.getTracks()) track.stop();
      sound = new Blob(chunks);
      if (box.isConnected) acts.upload(box);
    };
    recorder.start();
    running = recorder;
    tick();
    show(box, "recording");
  },

  stop() {
    if (running?.state === "recording") running.stop();
  },

  async upload(box) {
    show(box, "saving");
    const body = new FormData();
    body.set("slot", box.closest("[data-draft]").dataset.draft);
    body.set("sound", sound);
    const response = await fetch(url, { method: "POST", headers: csrfHeader(), body }).catch(() => null);
    if (response?.ok && !response.redirected) return keep(box, (await response.json()).recording);
    const words = box.querySelector("[data-offline]");
    words.textContent = response?.status === 422 ? await response.text() : words.dataset.offline;
    show(box, "failed");
  },

  discard: (box) => keep(box, ""),
};

export function showRecorder() {
  const box = table.querySelector(".recorder");
  if (["off", "empty", "done"].includes(box?.dataset.state)) showSaved(box);
}

table.addEventListener("click", (event) => {
  const button = event.target.closest(".recorder [data-act]");
  if (button) acts[button.dataset.act](button.closest(".recorder"));
});
