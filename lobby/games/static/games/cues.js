// Soft sounds and a vibration for your turn, its last seconds and a reveal. They are synthesised,
// so there is nothing to download. A browser allows neither until its page has been touched.
import { withStorage } from "./board/storage.js";

const MUTED = "storytable:muted";
const NOTE_LASTS = 0.45;
const NOTES_APART = 0.11;
const LOUDNESS = 0.08;
const CUES = {
  turn: { notes: [659, 880], vibration: [60, 60, 60] },
  hurry: { notes: [440, 440, 440], vibration: [200] },
  flip: { notes: [392], vibration: [15] },
  reveal: { notes: [523, 659, 784, 1047], vibration: [40] },
};

let audio;
let before;
let muted = false;

function sound(pitch, start) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0, start);
  volume.gain.linearRampToValueAtTime(LOUDNESS, start + 0.02);
  volume.gain.exponentialRampToValueAtTime(0.001, start + NOTE_LASTS);
  const note = new OscillatorNode(audio, { frequency: pitch });
  note.connect(volume).connect(audio.destination);
  note.start(start);
  note.stop(start + NOTE_LASTS);
}

export function cue(name) {
  // A chime would be heard in the story that is being recorded.
  if (muted || !audio || document.querySelector(".recorder[data-state=recording]")) return;
  const { notes, vibration } = CUES[name];
  navigator.vibrate?.(vibration);
  for (const [index, pitch] of notes.entries()) {
    sound(pitch, audio.currentTime + index * NOTES_APART);
  }
}

// Call this with each new board. A turn that follows from the player's own move is no news, and
// a show has its own sounds.
export function cueChanges(board, isOwnDoing, hasShow) {
  const now = {
    myTurn: board.dataset.myTurn === "1",
    chapters: Number(board.querySelector("#play").dataset.chapters),
  };
  if (before && !hasShow) {
    if (now.chapters > before.chapters) cue("reveal");
    else if (now.myTurn && !before.myTurn && !isOwnDoing) cue("turn");
  }
  before = now;
}

function setMuted(value) {
  muted = value;
  document.getElementById("mute").setAttribute("aria-pressed", muted);
}

function allowSound() {
  audio ??= new AudioContext();
  audio.resume();
}

export function watchMute() {
  setMuted(withStorage((storage) => storage.getItem(MUTED)) === "true");
  addEventListener("keyup", allowSound);
  addEventListener("click", ({ target }) => {
    allowSound();
    if (!target.closest("#mute")) return;
    setMuted(!muted);
    withStorage((storage) => storage.setItem(MUTED, muted));
    cue("turn");
  });
}
