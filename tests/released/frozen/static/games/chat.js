// On a phone the chat is below the cards, so a new message peeks in at the edge of the screen.
const SHOWN_FOR = 6000;
const peek = document.getElementById("peek");
const newest = () => document.querySelector("#chat-log li:last-child");
let seen = newest()?.id;
let hiding;

export function peekAtChat() {
  const line = newest();
  if (!line?.querySelector("b") || Number(line.id.slice(5)) <= Number(seen?.slice(5) ?? 0)) return;
  seen = line.id;
  if (document.getElementById("chat-form").getBoundingClientRect().top < innerHeight) return;
  peek.textContent = line.textContent;
  peek.hidden = false;
  clearTimeout(hiding);
  hiding = setTimeout(() => (peek.hidden = true), SHOWN_FOR);
}

peek.addEventListener("click", () => (peek.hidden = true));
