// Cells and edges: their names, and where a puzzle's report puts things. A cell is [row, col], from 0.

export const DIRECTIONS = { ArrowLeft: [0, -1], ArrowUp: [-1, 0], ArrowRight: [0, 1], ArrowDown: [1, 0] };

/** "r3c4" for [2, 3], and "r3c4:r3c5" for the edge [2, 3, 2, 4], as on the command line. */
export function code([row, col, ...other]) {
  return `r${row + 1}c${col + 1}${other.length ? `:${code(other)}` : ""}`;
}

export const cellName = ([row, col]) => `Row ${row + 1}, column ${col + 1}`;

/** Where the report's `doubts` or `repairs` lie. */
export const placesOf = (doubts) => doubts.map((doubt) => doubt.cell ?? doubt.edge);

/** The cells that have `sign` in rows such as a solution's. */
export function cellsWith(rows, sign) {
  return (rows ?? []).flatMap((line, row) => [...line].flatMap((each, col) => (each === sign ? [[row, col]] : [])));
}

/** "#", "o", or nothing where the solutions differ or there is none. */
export function truthOf(found, [row, col]) {
  if (found.forced) return found.forced[row][col].replace(".", "");
  return found.solution?.[row][col].replace(".", "o") ?? "";
}

/** The figures of the whole answer. */
export function answerPlaces(found) {
  const shaded = cellsWith(found.solution, "#");
  return {
    shaded: shaded.filter((cell) => truthOf(found, cell) === "#"),
    possible: shaded.filter((cell) => truthOf(found, cell) !== "#"),
    white: cellsWith(found.forced, "o"),
  };
}

/** What a screen reader is told of a cell's clue, as it is printed, and of its walls. `isWall` takes an edge. */
export function printedWords([row, col], clue, isWall) {
  return [
    ...(clue === null ? [] : [clue === "?" ? "hidden number" : `${isNaN(clue) ? "letter" : "number"} ${clue}`]),
    ...(isWall([row, col, row, col + 1]) ? ["wall on the right"] : []),
    ...(isWall([row, col, row + 1, col]) ? ["wall below"] : []),
  ];
}
