// No one scrolls a projector, so the crowd shrinks until all of it is in view.
const SMALLEST = 0.3;
const STEP = 0.92;

function fit() {
  for (let size = 1; size > SMALLEST; size *= STEP) {
    document.body.style.setProperty("--crowd", `${size}em`);
    if (document.documentElement.scrollHeight <= innerHeight) break;
  }
}

const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});

addEventListener("resize", fit);
addEventListener("load", fit);
document.addEventListener("htmx:afterSwap", fit);
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
