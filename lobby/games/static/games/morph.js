// Changes the page to match new HTML while keeping its elements, so that an update takes away
// no typed text, focus or chosen card. Elements are matched by id, or else in order.
// `data-keep` leaves an element's content alone; `data-local` marks one that the page added.

const SET_BY_THE_PAGE = ["data-pressed", "data-more"];
const openOnServer = new WeakMap();

export function rememberDetails(root) {
  for (const details of root.querySelectorAll("details")) {
    if (!openOnServer.has(details)) openOnServer.set(details, details.open);
  }
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.tagName === "DETAILS") morphOpen(old, fresh);
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !SET_BY_THE_PAGE.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  if (!old.matches("textarea:not([readonly]), [data-keep]")) morphChildren(old, fresh);
}

// The player's choice stands until the server changes its own, and even then while they write.
function morphOpen(old, fresh) {
  const serverChanged = openOnServer.get(old) !== fresh.open;
  const typed = old.querySelector("textarea:not([readonly])");
  const take = old.querySelector(
    ".recorder:is([data-state=recording], [data-state=saving], [data-state=failed], [data-state=done])",
  );
  const inUse = old.open && typed && (typed.value || take || old.contains(document.activeElement));
  openOnServer.set(old, fresh.open);
  if (!serverChanged || inUse) fresh.open = old.open;
}

// A form's `id` property is shadowed by a field of that name, so ask for the attribute.
const keyOf = (node) => `${node.nodeName}#${node.getAttribute?.("id") ?? ""}`;
const isLocal = (node) => node?.hasAttribute?.("data-local");

function morphChildren(old, fresh) {
  const spare = [...old.childNodes].filter((node) => !isLocal(node));
  const pairs = [...fresh.childNodes].map((node) => {
    const index = spare.findIndex((candidate) => keyOf(candidate) === keyOf(node));
    return [index < 0 ? null : spare.splice(index, 1)[0], node];
  });
  for (const node of spare) node.remove();

  let cursor = old.firstChild;
  for (const [match, node] of pairs) {
    // Moving an element takes its focus away, so the others move around it.
    if (match?.contains(document.activeElement)) cursor = match;
    // It would also close a drawer and scroll a story back, so white space makes way too.
    const makesWay = (next) => isLocal(next) || (match instanceof Element && next instanceof Text);
    while (makesWay(cursor)) cursor = cursor.nextSibling;
    if (match && match === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(match ?? node, cursor);
    if (match) morph(match, node);
  }
}
