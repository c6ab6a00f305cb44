// Pushes can be lost and sockets can die in silence, so the page keeps asking whether it is current.
import { hearOnline, watchWriting } from "./board/online.js";
import { setServerTime } from "./clock.js";
import { Regions } from "./regions.js";

const HEARTBEAT = 20000;
const PATIENCE = 6000;
const ANSWER_WITHIN = 4000;
// In characters, of up to three bytes each. The site takes 64 KB.
const LONGEST_MESSAGE = 20000;
const POLL_WHILE_DOWN = 4000;
// As a heartbeat, this is answered with the whole board.
const NO_VERSION = "none";
const OTHER_USER = 4401;
const NOT_WELCOME = 4403;
const TOO_MANY_SOCKETS = 4409;
// htmx reconnects by itself after these.
const FAILURES = [1006, 1011, 1012, 1013];

const table = document.getElementById("table");
const offline = document.getElementById("offline");
const unanswered = new Map();
let socket, wrapper, overdue;
let posts = 0;
let cutOff = false;
let stopped = false;

const isOpen = () => socket?.readyState === WebSocket.OPEN;

const version = () => document.getElementById("board").dataset.version;

function socketIsAlive() {
  clearTimeout(overdue);
  overdue = null;
}

function heard() {
  socketIsAlive();
  offline.hidden = true;
  if (!cutOff) return;
  cutOff = false;
  // After the board that came has been shown.
  setTimeout(() => stopped || table.dispatchEvent(new Event("table:online", { bubbles: true })));
}

function showOffline() {
  cutOff = true;
  offline.hidden = stopped;
}

// The browser is someone else's now, or no one's.
function stop() {
  stopped = true;
  clearTimeout(overdue);
  offline.hidden = true;
  socket?.close();
}

function createSocket(url) {
  // htmx has no way to stop reconnecting, so it is given a socket that does nothing.
  if (stopped) return Object.assign(new EventTarget(), { close() {} });
  const created = new WebSocket(`${url}${url.includes("?") ? "&" : "?"}regions&online`);
  const regions = new Regions();
  // This listens before htmx does, and passes it whole boards in place of pushes.
  created.addEventListener("message", (event) => {
    const push = event.data.startsWith("{") && JSON.parse(event.data);
    if (!push.regions && !push.online) return;
    event.stopImmediatePropagation();
    if (push.online) return hearOnline(push);
    const board = regions.apply(push);
    if (board === null) created.send(NO_VERSION);
    else created.dispatchEvent(new MessageEvent("message", { data: board }));
  });
  return created;
}

function beat() {
  if (!isOpen() || overdue) return;
  socket.send(version());
  overdue = setTimeout(() => {
    overdue = null;
    showOffline();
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
      cutOff = true;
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
  if (stopped || isOpen() || document.hidden) return;
  const headers = { "Board-Version": version() };
  htmx.ajax("GET", table.dataset.url, { source: table, swap: "none", headers }).catch(() => {});
}

// A proxy answers 502 for a site that is down, and a busy site answers 503.
function answered({ detail: { elt, xhr } }) {
  const reached = xhr.status > 0 && xhr.status < 500;
  if (elt !== table) cutOff ||= !reached;
  else if (reached) heard();
  else if (!isOpen()) showOffline();
}

export function watchConnection() {
  htmx.config.wsReconnectDelay = (tries) =>
    Math.min(500 * 2 ** tries, 8000) * (0.5 + Math.random() / 2);
  htmx.createWebSocket = createSocket;
  document.addEventListener("site:other-user", stop);
  document.addEventListener("htmx:afterRequest", answered);
  table.addEventListener("htmx:wsOpen", ({ detail }) => {
    socket?.close(); // two tries can overlap
    socket = detail.event.target;
    wrapper = detail.socketWrapper;
    if (stopped) socket.close();
  });
  table.addEventListener("htmx:wsBeforeMessage", (event) => {
    if (!event.detail.message.startsWith("{")) return heard();
    event.preventDefault();
    const reply = JSON.parse(event.detail.message);
    if (reply.waiting) return socketIsAlive(); // in line after a restart, and not yet current
    heard();
    if (reply.now) setServerTime(reply.now);
    unanswered.get(reply.id)?.(reply);
    unanswered.delete(reply.id);
  });
  table.addEventListener("htmx:wsClose", ({ detail }) => {
    const { code, target } = detail.event;
    if (stopped) return;
    cutOff ||= !isOpen();
    if (!isOpen()) hearOnline({ online: [] });
    if (code === OTHER_USER) document.dispatchEvent(new Event("site:other-user"));
    else if (code === NOT_WELCOME) location.reload();
    else if (code === TOO_MANY_SOCKETS) document.getElementById("crowded").hidden = false;
    else if (target === socket && !FAILURES.includes(code))
      setTimeout(() => isOpen() || wrapper.reconnect(), 2000);
  });
  addEventListener("offline", showOffline);
  const check = () => (isOpen() ? beat() : poll());
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  watchWriting((word) => isOpen() && socket.send(word));
  setInterval(beat, HEARTBEAT);
  setInterval(poll, POLL_WHILE_DOWN);
}
