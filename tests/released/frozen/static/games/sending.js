// Sends the board's forms: by the socket when it is open, and otherwise by htmx.
// A form that the socket does not answer goes again by POST, where its key makes it one move.
import { catchUpTo, sendBySocket } from "./connection.js";

// A second tap this soon belongs to the first, and must not land on the button that came next.
const DOUBLE_TAP = 350;
const BY_SOCKET = /\/(move|say)\/$/;
const REFUSED = [409, 422, 429];

const table = document.getElementById("table");
const notice = document.getElementById("notice");
let lastText = null;
let movedAt = 0;

export const wasSent = (text) => text === lastText;

export const hasJustMoved = () => Date.now() - movedAt < 15000;

export function showNotice(templateId) {
  notice.replaceChildren(document.getElementById(templateId).content.cloneNode(true));
}

// Returns what to call with the answer's status.
function sending(form) {
  lastText = form.querySelector("[name=text]")?.value ?? lastText;
  if (form.closest("#play")) movedAt = Date.now();
  const typed = [...form.querySelectorAll("input[data-clear]")].map((field) => [field, field.value]);
  table.classList.add("just-sent");
  setTimeout(() => table.classList.remove("just-sent"), DOUBLE_TAP);
  return (status) => {
    if (status === 200) clear(form, typed);
    else if (!REFUSED.includes(status)) showNotice("unsent");
    table.dispatchEvent(new CustomEvent("table:answered", { bubbles: true, detail: { status } }));
  };
}

function clear(form, typed) {
  for (const [field, value] of typed) {
    if (field.value.startsWith(value)) field.value = field.value.slice(value.length);
    if (field.matches("[data-focus]")) field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
  for (const box of form.querySelectorAll("div[data-clear]")) box.replaceChildren();
}

table.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, xhr, requestConfig } = event.detail;
  const form = requestConfig.verb === "post" && elt.closest("form");
  if (!form) return;
  const answered = sending(form);
  const name = requestConfig.path.match(BY_SOCKET)?.[1];
  const fields = Object.fromEntries(requestConfig.formData);
  const answer = name && sendBySocket(name, fields);
  if (!answer) return xhr.addEventListener("loadend", () => answered(xhr.status));

  event.preventDefault();
  answer.then(
    (reply) => {
      notice.innerHTML = reply.notice;
      catchUpTo(reply.version);
      answered(reply.status);
    },
    () => postAgain(requestConfig.path, fields, answered),
  );
});

async function postAgain(path, values, answered) {
  const source = document.body.appendChild(document.createElement("div"));
  let status = 0;
  source.addEventListener("htmx:afterRequest", ({ detail }) => (status = detail.xhr.status));
  await htmx.ajax("POST", path, { source, values, swap: "none" }).catch(() => {});
  source.remove();
  answered(status);
}

table.addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea")) event.preventDefault();
});
