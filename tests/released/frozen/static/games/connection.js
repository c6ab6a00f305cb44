// Pushes can be lost and sockets can die in silence, so the page keeps asking whether it is current.
import { setServerTime } from "./clock.js";

const HEARTBEAT = 20000;
const PATIENCE = 6000;
const ANSWER_WITHIN = 4000;
// In characters, of up to three bytes each. The site takes 64 KB.
const LONGEST_MESSAGE = 20000;
const POLL_WHILE_DOWN = 4000;
const NOT_WELCOME = 4403;
const TOO_MANY_SOCKETS = 4409;
// htmx reconnects by itself after these.
const FAILURES = [1006, 1011, 1012, 1013];

const table = document.getElementById("table");
const offline = document.getElementById("offline");
const unanswered = new Map();
let socket, wrapper, overdue;
let posts = 0;

const isOpen = () => socket?.readyState === WebSocket.OPEN;

const version = () => document.getElementById("board").dataset.version;

function heard() {
  clearTimeout(overdue);
  overdue = null;
  offline.hidden = true;
}

function beat() {
  if (!isOpen() || overdue) return;
  socket.send(version());
  overdue = setTimeout(() => {
    overdue = null;
    offline.hidden = false;
    wrapper.reconnect();
  }, PATIENCE);
}

// The answer as a promise, or null if the socket is not open.
export function sendBySocket(form, fields) {
  const id = ++posts;
  const message = JSON.stringify({ id, form, fields });
  if (!isOpen() || overdue || message.length > LONGEST_MESSAGE) return null;
  socket.send(message);
  return new Promise((resolve, reject) => {
    unanswered.set(id, resolve);
    setTimeout(() => {
      if (!unanswered.delete(id)) return;
      reject();
      beat();
    }, ANSWER_WITHIN);
  });
}

// A move's push comes at about the same time as its answer. If it does not, ask.
export function catchUpTo(wanted) {
  setTimeout(() => Number(version()) < wanted && beat(), 300);
}

// Keeps the game playable where sockets are blocked, and finds out if the table has closed to us.
function poll() {
  if (isOpen() || document.hidden) return;
  htmx.ajax("GET", table.dataset.url, { source: table, swap: "none" }).then(
    heard,
    () => (offline.hidden = isOpen()),
  );
}

export function watchConnection() {
  htmx.config.wsReconnectDelay = (tries) => Math.min(500 * 2 ** tries, 8000) * (0.5 + Math.random() / 2);
  table.addEventListener("htmx:wsOpen", ({ detail }) => {
    socket = detail.event.target;
    wrapper = detail.socketWrapper;
  });
  table.addEventListener("htmx:wsBeforeMessage", (event) => {
    heard();
    if (event.detail.message.startsWith("{")) {
      event.preventDefault();
      const reply = JSON.parse(event.detail.message);
      if (reply.now) setServerTime(reply.now);
      unanswered.get(reply.id)?.(reply);
      unanswered.delete(reply.id);
    }
  });
  table.addEventListener("htmx:wsClose", ({ detail }) => {
    const { code, target } = detail.event;
    if (code === NOT_WELCOME) location.reload();
    else if (code === TOO_MANY_SOCKETS) document.getElementById("crowded").hidden = false;
    else if (target === socket && !FAILURES.includes(code)) setTimeout(() => isOpen() || wrapper.reconnect(), 2000);
  });
  addEventListener("offline", () => (offline.hidden = false));
  const check = () => (isOpen() ? beat() : poll());
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  setInterval(beat, HEARTBEAT);
  setInterval(poll, POLL_WHILE_DOWN);
}
