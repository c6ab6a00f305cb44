// While the chat is shut, a new message is counted on its button and shown for a moment.
const SHOWN_FOR = 6000;
const byId = (id) => document.getElementById(id);
const peek = byId("peek");
const numberOf = (line) => Number(line?.id.replace("line-", "") ?? 0);
const messages = () => [...document.querySelectorAll("#chat-log li:not(.event)")];
const isInView = () => byId("chat").offsetHeight > 0;
let read = numberOf(messages().at(-1));
let peeked = read;
let hiding;

function hide() {
  peek.hidden = true;
  peek.textContent = "";
}

export function peekAtChat() {
  if (!byId("chat")) return;
  // A line that has left the chat, as when a game hides a topic, leaves here too.
  if (!byId(`line-${peeked}`)) hide();
  const line = messages().at(-1);
  if (isInView()) read = Math.max(read, numberOf(line));
  byId("unread").textContent = messages().filter((each) => numberOf(each) > read).length || "";
  if (numberOf(line) <= peeked) return;
  peeked = numberOf(line);
  if (isInView()) return;
  const [author, body] = line.querySelectorAll("bdi");
  peek.textContent = `${author.textContent}: ${body.textContent}`;
  peek.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(hide, SHOWN_FOR);
}

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target !== byId("chat")) return;
    hide();
    peekAtChat();
  },
  { capture: true },
);

// "Reply" is the chat, with its box ticked.
document.addEventListener("click", (event) => {
  if (!event.target.closest("#reply")) return;
  event.preventDefault();
  if (!isInView()) byId("chat").showPopover();
  document.querySelector("[name=reply_to]").checked = true;
  byId("message").focus();
});
document.addEventListener("table:answered", ({ detail: { form, status } }) => {
  const box = form.querySelector("[name=reply_to]");
  if (status !== 200 || !box?.checked) return;
  box.checked = false;
  // The chat stays open where the stage has no room to show the reply.
  const isOnStage = byId("replies")?.offsetHeight;
  if (isOnStage && byId("chat").matches(":popover-open")) byId("chat").hidePopover();
});
