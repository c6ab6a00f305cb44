// Covers the page once its user is no longer the one who is signed in on this browser.
import { pageUser } from "./csrf.js";

const otherUser = () => document.dispatchEvent(new Event("site:other-user"));

document.addEventListener("site:other-user", () => {
  if (!pageUser) return;
  for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
  for (const part of document.querySelectorAll("body > :is(header, main, footer)"))
    part.hidden = true;
  const notice = document.getElementById("other-user");
  notice.hidden = false;
  notice.querySelector("h1").focus();
});

document.addEventListener(
  "htmx:responseError",
  ({ detail }) => detail.xhr.status === 401 && otherUser(),
);

// The browser's other tabs hear at once who is signed in. Without this, their next request tells.
if (pageUser && window.BroadcastChannel) {
  const tabs = new BroadcastChannel("user");
  tabs.onmessage = ({ data }) => data !== pageUser && otherUser();
  // A page that Back has taken from the browser's cache knows nothing of the present.
  if (performance.getEntriesByType("navigation")[0]?.type !== "back_forward")
    tabs.postMessage(pageUser);
}
