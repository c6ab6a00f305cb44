// The files of a drop, with those inside any folders, each as {path, file}.
const settle = (start) => new Promise(start);

async function filesUnder(entry) {
  if (entry.isFile) {
    return [{ path: entry.fullPath, file: await settle((ok, fail) => entry.file(ok, fail)) }];
  }
  const reader = entry.createReader();
  const found = [];
  for (;;) {
    const batch = await settle((ok, fail) => reader.readEntries(ok, fail)); // 100 at a time
    if (!batch.length) return found;
    for (const child of batch) found.push(...(await filesUnder(child)));
  }
}

export const picked = (files) =>
  [...files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));

export async function dropped(transfer) {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.length) return picked(transfer.files);
  return (await Promise.all(entries.map(filesUnder))).flat();
}
