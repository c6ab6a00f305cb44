// Keeps each typed answer with the place that it was typed for, in a form that asks for one
// place after another. The field itself is never replaced, so a phone's keyboard stays up.
// The form has `data-place`, and every form that can answer that place has `data-answers`.
// A button says with `data-advance` how far it moves on, and with `data-last` that it ends it all.

const board = document.getElementById("board");
const asking = () => board.querySelector("[data-place]");
const field = () => asking()?.querySelector("[data-focus]");
const placeShown = () => Number(asking()?.dataset.place);

let form = asking();
let typingFor = placeShown();
let sent = null; // the answer on its way, until the board shows what came of it
const ahead = new Map(); // by place: {text, button}, with a button if it only waits to be sent

function show(text, place) {
  typingFor = place;
  if (!field() || field().value === text) return;
  field().value = text;
  form.querySelector("#suggestions").replaceChildren();
  field().dispatchEvent(new Event("input", { bubbles: true }));
}

const advanceOf = (button) => Number(button?.dataset.advance ?? 1);

function startOnNext(place, button) {
  show("", place + advanceOf(button));
  field()?.focus();
}

// An answer that is given while the last is on its way would name the old step, so it waits.
function holdBack(event) {
  if (!(sent || board.closest(".sending-move")) || !event.target.matches("[data-answers]")) return;
  event.preventDefault();
  event.stopPropagation();
  const [text, button] = [field()?.value ?? "", event.submitter];
  if (!sent || event.target !== form || advanceOf(button) < 1) return;
  if (!text.trim() && !button?.matches("[data-last]")) return; // a second tap
  ahead.set(typingFor, { text, button });
  startOnNext(typingFor, button);
}

function noteSent(event) {
  if (!form || !event.target.matches("[data-answers]")) return;
  sent = { form: event.target, place: placeShown(), text: field()?.value ?? "" };
  startOnNext(sent.place, event.submitter);
}

function send({ text, button }) {
  const typing = [field()?.value ?? "", typingFor];
  const copy = Object.assign(button.cloneNode(), { hidden: true, id: "" });
  show(text, placeShown());
  form.appendChild(copy).click();
  copy.remove();
  show(...typing);
}

// The answer was refused, or is only a proposal so far. What was typed after it waits for its place.
function stayAt({ place, text, status }) {
  if (status === 200 && !ahead.size) return;
  for (const answer of ahead.values()) answer.button = null;
  if (field()?.value) ahead.set(typingFor, { text: field().value });
  show(status === 200 ? "" : text, place);
}

function follow() {
  if (asking() !== form) {
    [form, typingFor, sent] = [asking(), placeShown(), null];
    ahead.clear();
  }
  if (!form) return;
  const place = placeShown();
  if (sent) {
    if (sent.status === undefined || Number(board.dataset.version) < sent.version) return;
    if (place === sent.place) stayAt(sent);
    sent = null;
  }
  if (typingFor < place) show("", place); // others have settled the card that this was for
  const answer = ahead.get(place);
  ahead.delete(place);
  if (answer?.button) send(answer);
  else if (!field()?.value) show(answer?.text ?? "", place);
}

// hx-sync is not enough: htmx forgets a request under way when the field moves on to another place.
function dropLateSuggestions({ detail }) {
  if (detail.target.id !== "suggestions") return;
  if (detail.requestConfig.formData.get("name") !== field()?.value) detail.shouldSwap = false;
}

document.addEventListener("htmx:beforeSwap", dropLateSuggestions);
document.addEventListener("submit", holdBack, { capture: true });
document.addEventListener("submit", noteSent); // after the fields have been read
document.addEventListener("input", ({ target }) => {
  if (target === field() && !target.value && !sent) typingFor = placeShown();
});
document.addEventListener("table:answered", ({ detail }) => {
  if (detail.form !== sent?.form) return;
  Object.assign(sent, { status: detail.status, version: detail.version });
  follow();
});
new MutationObserver(follow).observe(board, { attributeFilter: ["data-version"] });
