// Counts down by the server's clock: this device's own may be wrong.
const SHORT_OF_TIME = 30;
let serverAhead = 0;

export function setServerTime(seconds) {
  serverAhead = seconds - Date.now() / 1000;
}

function amount(number, unit) {
  const style = { style: "unit", unit, unitDisplay: "short" };
  return new Intl.NumberFormat(document.documentElement.lang, style).format(number);
}

function inWords(seconds) {
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  if (hours >= 48) return amount(Math.floor(hours / 24), "day");
  if (hours >= 1) return amount(hours, "hour");
  return `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
}

// Returns whether time is short.
export function showTimeLeft() {
  const clock = document.getElementById("clock");
  if (!clock) return false;
  const left = Math.max(0, Math.ceil(clock.dataset.due - Date.now() / 1000 - serverAhead));
  const shown = clock.firstElementChild;
  if (shown.textContent !== inWords(left)) shown.textContent = inWords(left);
  for (const gauge of document.querySelectorAll("[data-lasts]")) {
    gauge.style.setProperty("--left", Math.min(1, left / gauge.dataset.lasts));
  }
  return left <= SHORT_OF_TIME;
}
