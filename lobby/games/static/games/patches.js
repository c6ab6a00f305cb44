// Makes a whole board of a patch and the board before it. sockets/patches.py describes the format.
const BLOCK = ' id="';

export function applyPatch(board, patch) {
  const blocks = board.split(BLOCK);
  const expand = (piece) => {
    const run = /^(\d+)-(\d+)$/.exec(piece);
    return run ? blocks.slice(Number(run[1]), Number(run[2])) : piece;
  };
  return patch.split(BLOCK).flatMap(expand).join(BLOCK);
}
