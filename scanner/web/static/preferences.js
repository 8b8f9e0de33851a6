// Yes-or-no choices that hold for every puzzle on this device. Where storage is refused, they last for the visit.

function preference(name) {
  const key = `shadescan.${name}`;
  let chosen = false;
  return {
    get on() {
      try {
        return chosen || localStorage.getItem(key) !== null;
      } catch {
        return chosen;
      }
    },
    set on(value) {
      try {
        if (value) localStorage.setItem(key, "");
        else localStorage.removeItem(key);
        chosen = false;
      } catch {
        chosen = value;
      }
    },
  };
}

export const noUniqueness = preference("no-uniqueness");
export const liveAnswer = preference("live-answer");
export const knowsLoops = preference("knows-loops");
