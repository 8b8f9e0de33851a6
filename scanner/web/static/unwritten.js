// Records whose last change had not reached the database when their page went out of sight.
//
// A browser aborts a write to IndexedDB when the page is reloaded or closed. A write to localStorage is done at once,
// so the record is left there, and recent.js takes it up before it next reads. Where storage is refused, there are none.

const PREFIX = "shadescan.unwritten.";

/** Leave `entry` under this name, or with null take it away. */
export function leave(name, entry) {
  try {
    if (entry) localStorage.setItem(PREFIX + name, JSON.stringify(entry));
    else localStorage.removeItem(PREFIX + name);
  } catch {}
}

/** Call `act` whenever another tab leaves one. */
export const onLeft = (act) => addEventListener("storage", ({ key, newValue }) => newValue && key.startsWith(PREFIX) && act());

/** Each [name, entry] that any tab has left. */
export function left() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => [key.slice(PREFIX.length), JSON.parse(localStorage.getItem(key))]);
  } catch {
    return [];
  }
}
