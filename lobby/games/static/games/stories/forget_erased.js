// On the pages that erase stories: removes this browser's copies of drafts that are over.
import { dropTake, loadDraft, loadTakes, storeDraft } from "./local_copies.js";
import { erasuresIn } from "./slots.js";

for (const { dataset } of document.querySelectorAll("[data-table-url]")) {
  const { tableUrl, slot, erasures } = dataset;
  if (loadDraft(tableUrl)?.slot !== slot) storeDraft(tableUrl, null);
  for (const take of await loadTakes(tableUrl)) {
    if (!take.offered && erasuresIn(take.slot) < Number(erasures)) dropTake(tableUrl, take.id);
  }
}
