// Sends the board's forms: by the socket when it is open, and otherwise by POST.
// A form that is not answered goes again with the same fields, whose key makes it one move.
import { catchUpTo, sendBySocket } from "./connection.js";

// A second tap this soon belongs to the first, and must not land on the button that came next.
const DOUBLE_TAP = 350;
const SAY_SENDING_AFTER = 1000;
const RETRY_AFTER = 3000;
const BY_SOCKET = /\/(move|say|react)\/$/;
const NOT_REACHED = [0, 502, 503, 504];
const EXPLAINED = [401, 409, 422, 429];
const table = document.getElementById("table");
const notice = document.getElementById("notice");
const sending = document.getElementById("sending");
// The lanes, such as "move" and "chat". Until one is answered, a second press could only mean the same again.
const underWay = new Set();
let lastText = null;

export const wasSent = (text) => text === lastText;

export function showNotice(templateId) {
  notice.replaceChildren(document.getElementById(templateId).content.cloneNode(true));
}

function clear(form, typed) {
  for (const [field, value] of typed) {
    if (field.value.startsWith(value)) field.value = field.value.slice(value.length);
    if (field.matches("[data-focus]")) field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const box of form.querySelectorAll("div[data-clear]")) box.replaceChildren();
}

// Each of these two gives { status, repeated } and maybe a version, or null if nothing could be sent or was heard.
async function bySocket(path, fields) {
  const name = path.match(BY_SOCKET)?.[1];
  const reply = name && (await sendBySocket(name, fields)?.catch(() => null));
  if (!reply) return null;
  notice.innerHTML = reply.notice;
  catchUpTo(reply.version);
  return reply;
}

async function byPost(path, values) {
  const source = document.body.appendChild(document.createElement("div"));
  let xhr;
  source.addEventListener("htmx:beforeSend", ({ detail }) => (xhr = detail.xhr));
  await htmx.ajax("POST", path, { source, values, swap: "none" }).catch(() => {});
  source.remove();
  if (NOT_REACHED.includes(xhr?.status ?? 0)) return null;
  return { status: xhr.status, repeated: xhr.getResponseHeader("X-Repeated") !== null };
}

function nextChance() {
  return new Promise((resolve) => {
    table.addEventListener("table:online", resolve, { once: true });
    setTimeout(resolve, RETRY_AFTER * (0.5 + Math.random()));
  });
}

async function deliver(path, fields) {
  let answer = (await bySocket(path, fields)) ?? (await byPost(path, fields));
  while (!answer) {
    await nextChance();
    answer = await byPost(path, fields);
  }
  if (!answer.repeated) return answer;
  notice.replaceChildren(); // an earlier try was played, which is all that the player wanted
  return { ...answer, status: 200 };
}

async function send(form, button, lane, path, fields) {
  const typed = [...form.querySelectorAll("input[data-clear]")].map((field) => [
    field,
    field.value,
  ]);
  lastText = fields.text ?? lastText;
  button?.setAttribute("data-pressed", table.dataset.sending);
  underWay.add(lane);
  table.classList.add("just-sent", `sending-${lane}`);
  setTimeout(() => table.classList.remove("just-sent"), DOUBLE_TAP);
  const slow = setTimeout(() => (sending.hidden = false), SAY_SENDING_AFTER);

  const { status, version } = await deliver(path, fields);

  clearTimeout(slow);
  button?.removeAttribute("data-pressed");
  underWay.delete(lane);
  table.classList.remove(`sending-${lane}`);
  if (!underWay.size) sending.hidden = true;
  if (status === 200) clear(form, typed);
  else if (!EXPLAINED.includes(status)) showNotice("unsent");
  // A refusal is shown on the table, and so is what has come of anything but a chat message.
  if (status !== 200 || lane === "move") form.closest(".drawer:popover-open")?.hidePopover();
  table.dispatchEvent(
    new CustomEvent("table:answered", { bubbles: true, detail: { status, form, version } }),
  );
}

// A name that comes several times, as ticked boxes do, has a list of values.
function fieldsOf(formData) {
  const oneOrAll = (values) => (values.length > 1 ? values : values[0]);
  return Object.fromEntries(
    [...formData.keys()].map((name) => [name, oneOrAll(formData.getAll(name))]),
  );
}

table.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, requestConfig } = event.detail;
  const form = requestConfig.verb === "post" && elt.closest("#board form");
  if (!form) return;
  event.preventDefault();
  const lane = form.dataset.lane ?? "move";
  const button = elt === form ? requestConfig.triggeringEvent?.submitter : elt;
  if (underWay.has(lane)) return;
  send(form, button, lane, requestConfig.path, fieldsOf(requestConfig.formData));
});

table.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea"))
    event.preventDefault();
});
