// The wall of cards: text is saved as soon as it is changed, and cards are selected in bulk.
import { beforeRefresh, refresh } from "./refresh.js";

const wall = document.querySelector("#wall");
const selection = document.querySelector("#selection");
const readiness = document.querySelector("#readiness");
const boxes = (within = wall) => [...within.querySelectorAll("[name=cards]")];
const chosen = () => boxes().filter((box) => box.checked);
const isText = (element) => element.matches("textarea, [type=text]");
const unsaved = () =>
  [...wall.querySelectorAll("textarea, [type=text]")].filter((f) => f.value !== f.defaultValue);
let saving = Promise.resolve(); // one after another, so that the last answer is the latest
let lastClicked;

async function save(field) {
  const { form, name, value } = field;
  const outcome = form.querySelector(".outcome");
  const token = form.elements.csrfmiddlewaretoken.value;
  const answer = await fetch(form.action, {
    method: "POST",
    headers: { Accept: "application/json" },
    body: new URLSearchParams({ csrfmiddlewaretoken: token, [name]: value }),
    keepalive: true,
  })
    .then((response) => response.json())
    .catch(() => ({ refusal: wall.dataset.unsaved }));
  field.setAttribute("aria-invalid", Boolean(answer.refusal));
  outcome.classList.toggle("refused", Boolean(answer.refusal));
  outcome.textContent = answer.refusal ?? wall.dataset.saved;
  if (answer.refusal) return;
  field.defaultValue = value;
  if (answer.picture) form.closest(".tile").querySelector("img").src = answer.picture;
  readiness.innerHTML = answer.readiness;
  for (const tile of wall.querySelectorAll(".tile")) {
    tile.querySelector(".warning").textContent = answer.warnings[tile.dataset.card] ?? "";
  }
}

function showSelection() {
  const tiles = chosen().map((box) => box.closest(".tile"));
  const count = selection.querySelector("[data-words]");
  count.textContent = count.dataset.words.replace("{count}", tiles.length);
  selection.hidden = !tiles.length;
  for (const button of selection.querySelectorAll("[data-for]")) {
    button.hidden = !tiles.some((tile) => tile.matches(button.dataset.for));
  }
}

function select(some, checked) {
  for (const box of some) box.checked = checked;
  showSelection();
}

// Tiles that are already there stay, with whatever is being typed in them.
beforeRefresh(async (page) => {
  await saving;
  for (const tile of page.querySelectorAll(".tile")) {
    const old = document.getElementById(tile.id);
    if (old?.className !== tile.className) continue;
    old.querySelector(".warning").replaceWith(tile.querySelector(".warning"));
    tile.replaceWith(old);
  }
});

// Keeps or drops what was sent, without losing the place on a long page.
async function decide(form, button) {
  const body = new FormData(form, button);
  const buttons = [...form.querySelectorAll("button")];
  for (const each of buttons) each.disabled = true;
  try {
    await saving;
    await refresh(await fetch(form.action, { method: "POST", body }));
    showSelection();
  } catch {
    form.parentElement.closest(".tile, .group").querySelector(".warning").textContent =
      wall.dataset.unsaved;
  }
  for (const each of buttons) each.disabled = false;
}

wall.addEventListener("change", ({ target }) => {
  if (isText(target)) saving = saving.then(() => save(target));
});
wall.addEventListener("input", ({ target }) => {
  if (isText(target)) target.form.querySelector(".outcome").textContent = "";
});
wall.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.target.matches("[data-decides]")) decide(event.target, event.submitter);
});
wall.addEventListener("keydown", (event) => {
  const { key, target, isComposing } = event;
  if (key !== "Enter" || isComposing || !isText(target)) return;
  event.preventDefault();
  const next = target.closest(".tile").nextElementSibling?.querySelector("[name=name]");
  target.blur();
  if (target.name !== "name" || !next) return target.focus();
  next.focus();
  next.select();
});
wall.addEventListener("click", ({ target, shiftKey }) => {
  if (target.matches("[data-select-all]")) select(boxes(target.closest(".group")), true);
  if (target.name !== "cards") return;
  const all = boxes();
  const from = shiftKey && all.includes(lastClicked) ? lastClicked : target;
  const [first, last] = [all.indexOf(from), all.indexOf(target)].sort((a, b) => a - b);
  select(all.slice(first, last + 1), target.checked);
  lastClicked = target;
});

selection
  .querySelector("[data-select-none]")
  .addEventListener("click", () => select(boxes(), false));
selection.addEventListener("submit", (event) => {
  const { ask, confirm: question } = event.submitter.dataset;
  const credit = ask && prompt(ask);
  if (credit === null || (question && !confirm(question))) return event.preventDefault();
  selection.elements.credit.value = credit ?? "";
});
// One field, however many cards: Django limits the number of fields in a request.
selection.addEventListener("formdata", ({ formData }) => {
  formData.set("cards", formData.getAll("cards").join());
});

// Pressing Publish straight from a field must publish what was typed.
let settled = false;
document.addEventListener("submit", async (event) => {
  if (event.defaultPrevented || settled || !event.target.closest(".tools") || !unsaved().length)
    return;
  event.preventDefault();
  await saving;
  settled = true;
  setTimeout(() => {
    event.target.requestSubmit(event.submitter);
    settled = false;
  });
});
addEventListener("beforeunload", (event) => {
  const atRisk = (field) => field === document.activeElement || field.ariaInvalid === "true";
  if (unsaved().some(atRisk)) event.preventDefault();
});
document.addEventListener("click", ({ target }) => {
  if (!target.closest(".menu")) document.querySelector(".menu").open = false;
});

showSelection();
