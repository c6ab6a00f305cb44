// Keeps the display on at a live table and on the shared screen, where people mostly listen.
let lock = null; // a promise of one, or of null if the browser refused

async function release() {
  const held = lock;
  lock = null;
  (await held)?.release();
}

// Call this with each new board. A browser ends the lock by itself when the page is hidden.
export function followWakeLock() {
  const isWanted = !document.hidden && "stayAwake" in document.getElementById("play").dataset;
  if (!isWanted) release();
  else lock ??= navigator.wakeLock?.request("screen").catch(() => null);
}

document.addEventListener("visibilitychange", followWakeLock);
