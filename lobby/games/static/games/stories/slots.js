// A draft's slot ends in "~N" once its player has erased N unplayed texts at the table.
export const erasuresIn = (slot) => Number(slot?.match(/~(\d+)$/)?.[1] ?? 0);
