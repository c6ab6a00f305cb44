import { csrfHeader } from "./csrf.js";
import "./page_user.js";
import { markTab } from "./tab.js";

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

document.addEventListener("htmx:configRequest", (event) => {
  Object.assign(event.detail.headers, csrfHeader());
  // Django would read the form's token first, which a new sign-in of the same user has ended.
  event.detail.formData.delete("csrfmiddlewaretoken");
});

for (const field of document.querySelectorAll("[data-time-zone]")) {
  field.value = Intl.DateTimeFormat().resolvedOptions().timeZone;
}

on("click", "[data-enlarge]", (link, event) => {
  event.preventDefault();
  const dialog = document.getElementById("enlarged");
  const choice = link.parentElement.querySelector("[type=radio], [type=checkbox]");
  const choose = document.getElementById("enlarged-choose");
  document
    .getElementById("enlarged-picture")
    .replaceChildren(link.querySelector("img").cloneNode());
  choose.hidden = !choice || choice.checked;
  choose.onclick = () => choice.checked || choice.click();
  dialog.shownFor = link;
  dialog.showModal();
});
// The second tap of a double tap must not close what the first has opened.
on("click", "#enlarged", (dialog, event) => event.detail > 1 || dialog.close());

on("click", "[data-dismiss]", (control, event) => {
  event.preventDefault();
  document.querySelector(control.dataset.dismiss)?.remove();
});

// It goes once its request is on its way, and does not wait for the answer.
on("htmx:beforeSend", "[data-removes]", (form) =>
  document.querySelector(form.dataset.removes).remove(),
);

on("click", "[data-copy]", async (button) => {
  const field = document.querySelector(button.dataset.copy);
  field.select();
  // The clipboard API needs HTTPS, which a site on the home Wi-Fi does not have.
  await navigator.clipboard?.writeText(field.value).catch(() => {});
  document.execCommand("copy");
  const label = button.textContent;
  button.textContent = button.dataset.done;
  setTimeout(() => (button.textContent = label), 1500);
});

// The phone's own sheet. The buttons are hidden where there is none.
document.documentElement.classList.toggle("can-share", Boolean(navigator.share));
on("click", "[data-share]", (button) => {
  const { value } = document.querySelector(button.dataset.share);
  navigator.share(/^https?:\S+$/.test(value) ? { url: value } : { text: value }).catch(() => {});
});

on("click", "[data-print]", () => print());

on("change", "#setup", () =>
  document.querySelector(".presets [aria-current=true]")?.removeAttribute("aria-current"),
);

// A count, not `maxlength`, which would cut a pasted story without a word.
on("input", "[data-limit]", (field) => {
  const limit = Number(field.dataset.limit);
  const length = [...field.value].length;
  const anchor = field.closest(".inline") ?? field;
  if (anchor.nextElementSibling?.matches(".count")) anchor.nextElementSibling.remove();
  if (length < limit * 0.8) return;
  const count = document.createElement("p");
  count.className = length > limit ? "count over" : "count";
  count.dataset.local = "";
  count.textContent = `${length} / ${limit}`;
  anchor.after(count);
});

// Unsent stories are not left behind on a shared device.
on("submit", "[data-signs-out]", () => {
  localStorage.clear();
  indexedDB.deleteDatabase("storytable");
});

const list = document.querySelector("[data-refresh]");
if (list) {
  const refresh = () => {
    const current = document.getElementById(list.id);
    const isInUse =
      current.contains(document.activeElement) && !("evenWithFocus" in current.dataset);
    if (!isInUse) htmx.trigger(current, "refresh");
  };
  const showTurns = () => markTab(Number(document.getElementById(list.id).dataset.myTurn));
  setInterval(refresh, list.dataset.refresh * 1000);
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
  document.addEventListener("htmx:afterSettle", showTurns);
  showTurns();
}
