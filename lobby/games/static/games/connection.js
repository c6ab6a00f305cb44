// Pushes can be lost and sockets can die in silence, so the page keeps asking whether it is current.
import { setServerTime } from "./clock.js";

const HEARTBEAT = 20000;
const PATIENCE = 6000;
const POLL_WHILE_DOWN = 4000;
const NO_LONGER_WELCOME = 4403;

const table = document.getElementById("table");
const offline = document.getElementById("offline");
let socket, wrapper, overdue;

const isOpen = () => socket?.readyState === WebSocket.OPEN;

function heard() {
  clearTimeout(overdue);
  overdue = null;
  offline.hidden = true;
}

function beat() {
  if (!isOpen() || overdue) return;
  socket.send(document.getElementById("board").dataset.version);
  overdue = setTimeout(() => {
    overdue = null;
    offline.hidden = false;
    wrapper.reconnect();
  }, PATIENCE);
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
      setServerTime(JSON.parse(event.detail.message).now);
    }
  });
  table.addEventListener("htmx:wsClose", ({ detail }) => {
    if (detail.event.code === NO_LONGER_WELCOME) location.reload();
    // htmx reconnects after a failure, but not after a server's polite goodbye.
    else if ([1000, 1001].includes(detail.event.code)) setTimeout(() => isOpen() || wrapper.reconnect(), 1000);
  });
  addEventListener("offline", () => (offline.hidden = false));
  const check = () => (isOpen() ? beat() : poll());
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  setInterval(beat, HEARTBEAT);
  setInterval(poll, POLL_WHILE_DOWN);
}
