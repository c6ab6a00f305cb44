// Marks the seats whose pages are open, and the teller who is writing. See sockets/online.py.
const SAY_WRITING_EVERY = 4000;
const WRITING_LASTS = 6000;
const table = document.getElementById("table");
let online = [];
let writer = null;
let stopsWriting;
let saidAt = 0;

// Call this with each new board.
export function showOnline() {
  for (const seat of table.querySelectorAll("#players li")) {
    const id = Number(seat.id.replace("player-", ""));
    let mark = seat.querySelector(".online");
    if (!online.includes(id)) {
      mark?.remove();
      continue;
    }
    mark ??= seat.appendChild(document.createElement("i"));
    const isWriting = id === writer && seat.matches(".awaited");
    mark.dataset.local = "";
    mark.className = isWriting ? "online writing" : "online";
    mark.setAttribute("role", "img");
    mark.setAttribute("aria-label", table.dataset[isWriting ? "writing" : "online"]);
  }
}

export function hearOnline(news) {
  online = news.online;
  if (news.writing) {
    writer = news.writing;
    clearTimeout(stopsWriting);
    stopsWriting = setTimeout(() => {
      writer = null;
      showOnline();
    }, WRITING_LASTS);
  }
  showOnline();
}

// The site passes it on only if everyone knows that this seat is telling.
export function watchWriting(send) {
  const say = () => {
    if (Date.now() - saidAt < SAY_WRITING_EVERY || !table.querySelector(".me.awaited")) return;
    saidAt = Date.now();
    send("writing");
  };
  table.addEventListener("input", ({ target }) => target.closest("[data-draft]") && say());
  setInterval(() => table.querySelector(".recorder[data-state=recording]") && say(), 1000);
}
