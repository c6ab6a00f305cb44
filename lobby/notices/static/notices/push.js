import { post } from "../site/csrf.js";

const box = document.getElementById("push");

function show(...states) {
  for (const part of box.querySelectorAll("[data-state]")) {
    part.hidden = !states.includes(part.dataset.state);
  }
}

async function manager() {
  await navigator.serviceWorker.register(box.dataset.worker);
  return (await navigator.serviceWorker.ready).pushManager;
}

async function current() {
  const registration = await navigator.serviceWorker.getRegistration();
  return registration?.pushManager.getSubscription();
}

async function tellSite(subscription) {
  const { endpoint, keys } = subscription.toJSON();
  const response = await post(box.dataset.subscribe, { endpoint, ...keys });
  if (!response.ok) throw new Error(await response.text());
  show("on");
}

async function switchOn() {
  if ((await Notification.requestPermission()) !== "granted") return show("blocked");
  const options = { userVisibleOnly: true, applicationServerKey: box.dataset.key };
  await (await current())?.unsubscribe(); // it may be for a key that the site no longer has
  await tellSite(await (await manager()).subscribe(options));
}

async function switchOff() {
  await post(box.dataset.unsubscribe, {});
  await (await current())?.unsubscribe();
  show("off");
}

async function start() {
  if (!isSecureContext) return show("insecure");
  if (!("PushManager" in window)) return show("unsupported");
  if (Notification.permission === "denied") return show("blocked");
  // What the browser still holds may have been asked for by whoever was signed in before.
  if (!("subscribed" in box.dataset)) return show("off");
  const subscription = await current();
  return subscription ? tellSite(subscription) : switchOff();
}

const failed = () => show("off", "failed");
document.getElementById("push-on").onclick = () => switchOn().catch(failed);
document.getElementById("push-off").onclick = () => switchOff().catch(failed);
start().catch(failed);
