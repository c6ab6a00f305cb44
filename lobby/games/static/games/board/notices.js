// Takes an error away when its cause has gone.
// A refusal comes with the board that caused it, so it outlasts a change that is this close.
const SAME_EVENT = 2000;
const notice = document.getElementById("notice");
let shownAt = 0;

new MutationObserver(() => (shownAt = Date.now())).observe(notice, { childList: true });

// A field's error goes when the player edits or chooses. What they typed is still in the field.
document.getElementById("board").addEventListener("input", ({ isTrusted }) => {
  if (isTrusted) notice.querySelector("[data-about-input]")?.remove();
});

// Words that could not be sent stay until they are put away.
export function dropStaleErrors() {
  for (const message of document.querySelectorAll("main > [role=status]")) message.remove();
  if (Date.now() - shownAt > SAME_EVENT) notice.querySelector(".error:not(:has(.typed))")?.remove();
}
