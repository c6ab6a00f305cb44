// The takes that this page answers for, each also stored so that it outlives the page.
// One that the site has is only its `key`. One that the site lacks has the `parts` of its sound.
import { dropTake, loadTakes, storePart, storeTake } from "./local_copies.js";

const tableUrl = document.getElementById("table").dataset.url;
const ENDINGS = { mpeg: "mp3", mp4: "m4a", ogg: "ogg" };

export const recordingsUrl = `${tableUrl}recordings/`;
export const takes = new Map();

export async function restoreTakes() {
  for (const take of await loadTakes(tableUrl)) {
    if (!take.key && !take.parts.length) dropTake(tableUrl, take.id);
    else if (!takes.has(take.id)) takes.set(take.id, take);
  }
}

export function newTake(slot, key) {
  const take = {
    id: key ?? `${Date.now()}-${Math.random().toString(36).slice(2)}`,
    slot,
    key,
    parts: [],
  };
  takes.set(take.id, take);
  storeTake(tableUrl, take);
  return take;
}

export function change(take, changes) {
  storeTake(tableUrl, Object.assign(take, changes));
}

export function addPart(take, part) {
  if (part.size && takes.has(take.id))
    storePart(tableUrl, take.id, take.parts.push(part) - 1, part);
}

export function drop(take) {
  takes.delete(take.id);
  dropTake(tableUrl, take.id);
  if (take.address) URL.revokeObjectURL(take.address);
}

export const soundOf = (take) => new Blob(take.parts, { type: take.parts[0]?.type });

// Points a link at the take's sound, as a file to save.
export function linkTo(take, link) {
  link.href = take.address ??= URL.createObjectURL(soundOf(take));
  link.download = `recording.${ENDINGS[take.parts[0]?.type.match(/\/(\w+)/)?.[1]] ?? "webm"}`;
}
