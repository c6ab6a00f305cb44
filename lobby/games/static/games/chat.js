// On a phone the chat is below the cards, so a new message peeks in at the edge of the screen.
const SHOWN_FOR = 6000;
const peek = document.getElementById("peek");
const newest = () => document.querySelector("#chat-log li:last-child");
let seen = newest()?.id;
let hiding;

function hide() {
  peek.hidden = true;
  peek.textContent = "";
}

export function peekAtChat() {
  // A line that has left the chat, as when a game hides a topic, leaves here too.
  if (!document.getElementById(seen)) hide();
  const line = newest();
  if (!line?.querySelector("b") || Number(line.id.slice(5)) <= Number(seen?.slice(5) ?? 0)) return;
  seen = line.id;
  if (document.getElementById("chat-form").getBoundingClientRect().top < innerHeight) return hide();
  peek.textContent = line.textContent.trim();
  peek.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(hide, SHOWN_FOR);
}

peek.addEventListener("click", hide);
