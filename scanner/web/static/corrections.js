// The user's corrections to one grid: a list of whole values, in the JSON of scanner/model/corrections.py.
// The last one stands. Undo is a step back in the list, which is never empty.

const MOST_STEPS = 200; // of Undo
const BY_PLACE = ["clues", "walls", "marks"];

/** The list with one more value. */
export const pushed = (list, value) => [...list.slice(-MOST_STEPS), value];

/** A value with a change on top. A confirmation does not hold for another genre. */
export function amended(value, change) {
  const next = { ...value, ...change };
  for (const part of BY_PLACE) if (change[part]) next[part] = { ...value[part], ...change[part] };
  if (value.genre && next.genre !== value.genre) delete next.confirm;
  return next;
}

/** The list after a change. */
export const corrected = (list, change) => pushed(list, amended(list.at(-1), change));

/** Text that is the same for values that place the grid alike, and empty for a grid as it was found. */
export const placementOf = ({ corners, size, turn, puzzle }) => [corners, size, turn, puzzle?.rows, puzzle?.cols].filter(Boolean).join(" ");
