// The user's corrections to one grid: a list of changes, oldest first, which is plain JSON. Undo drops the last.
// A change has any of `clues` and `marks` by cell code, `walls` by edge code, and `rules` (genre and corridor).

/** All the changes as one, with every part present. */
export function merged(changes) {
  const part = (name) => Object.assign({}, ...changes.map((change) => change[name]));
  return { clues: part("clues"), walls: part("walls"), marks: part("marks"), rules: part("rules") };
}

/** The changes as the parameters of a request, which are the command line's options without their dashes. */
export function parametersOf(changes) {
  const { clues, walls, marks, rules } = merged(changes);
  return new URLSearchParams([
    ...Object.entries(rules),
    ...Object.entries(clues).map(([cell, clue]) => ["set", `${cell}=${clue ?? "none"}`]),
    // Wall changes are kept, but not sent, while the grid is taken for a genre without walls.
    ...Object.entries(rules.genre === "hitori" ? {} : walls).map(([edge, wall]) => [wall ? "wall" : "no-wall", edge]),
    ...Object.entries(marks).map((mark) => ["mark", mark.join("=")]),
  ]);
}
