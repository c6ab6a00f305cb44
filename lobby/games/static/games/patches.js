// Makes a whole board of a patch and the board before it. sockets/patches.py describes the format.
const BLOCK = ' id="';
const TAG = "<";

function copied(piece, old) {
  const run = /^(\d+)-(\d+)$/.exec(piece);
  return run ? old.slice(Number(run[1]), Number(run[2])) : piece;
}

export function applyPatch(board, patch) {
  const blocks = board.split(BLOCK);
  const expand = (piece) => {
    const changed = /^(\d+)~(.*)$/s.exec(piece);
    if (!changed) return copied(piece, blocks);
    const tags = blocks[changed[1]].split(TAG);
    return changed[2].split(TAG).flatMap((tag) => copied(tag, tags)).join(TAG);
  };
  return patch.split(BLOCK).flatMap(expand).join(BLOCK);
}
