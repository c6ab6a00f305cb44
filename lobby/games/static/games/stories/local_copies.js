// Keeps in this browser what the site does not have yet, for one user at one table.
// Storage can be switched off or full. The page then has the only copy, and works all the same.
import { pageUser } from "../../site/csrf.js";

const draftKey = (tableUrl) => `draft:${pageUser}:${tableUrl}`;

export function loadDraft(tableUrl) {
  try {
    return JSON.parse(localStorage.getItem(draftKey(tableUrl)));
  } catch {
    return null;
  }
}

export function storeDraft(tableUrl, draft) {
  try {
    if (draft) localStorage.setItem(draftKey(tableUrl), JSON.stringify(draft));
    else localStorage.removeItem(draftKey(tableUrl));
  } catch {
    // As above.
  }
}

// A take is one entry that describes it, and then one for each part of its sound.
const DESCRIPTION = -1;
const startingWith = (...key) => IDBKeyRange.bound([pageUser, ...key], [pageUser, ...key, []]);
let database;
let queue = Promise.resolve();

const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function open() {
  const request = indexedDB.open("storytable", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("takes");
  const opened = await resultOf(request);
  opened.onversionchange = () => opened.close(); // signing out deletes it, and it stays closed
  return opened;
}

// In order, so that no part is written after its take has been dropped.
function inStore(use, content) {
  const run = async () => {
    database ??= open();
    const [opened, ready] = await Promise.all([database, content]);
    return resultOf(use(opened.transaction("takes", "readwrite").objectStore("takes"), ready));
  };
  queue = queue.then(run).catch(() => null);
  return queue;
}

export function storeTake(tableUrl, { id, slot, key, offered }) {
  return inStore((store) =>
    store.put({ id, slot, key, offered }, [pageUser, tableUrl, id, DESCRIPTION]),
  );
}

// As bytes, since Safari stores no Blob in a private window.
export function storePart(tableUrl, id, number, part) {
  const put = (store, bytes) =>
    store.put({ id, bytes, type: part.type }, [pageUser, tableUrl, id, number]);
  return inStore(put, part.arrayBuffer());
}

export const dropTake = (tableUrl, id) =>
  inStore((store) => store.delete(startingWith(tableUrl, id)));

// Oldest first, each with its `parts`.
export async function loadTakes(tableUrl) {
  const takes = new Map();
  for (const entry of (await inStore((store) => store.getAll(startingWith(tableUrl)))) ?? []) {
    if (!entry.bytes) takes.set(entry.id, { ...entry, parts: [] });
    else if (takes.has(entry.id))
      takes.get(entry.id).parts.push(new Blob([entry.bytes], { type: entry.type }));
    else dropTake(tableUrl, entry.id); // another tab discarded it while it was being recorded
  }
  return [...takes.values()];
}
