// On one device, nothing of a player's hand may stay where the next player could come upon it.
const enlarged = document.getElementById("enlarged");

enlarged.addEventListener("close", () =>
  document.getElementById("enlarged-picture").replaceChildren(),
);

// Back may bring this very page out of the browser's cache, after the device has been passed on.
addEventListener("pagehide", () => {
  enlarged.close();
  document.getElementById("enlarged-picture").replaceChildren();
  document.getElementById("play").replaceChildren();
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
