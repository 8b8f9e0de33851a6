// Searches and sorts entries by their facts, for the gallery and the review page.

const folded = (text) => String(text ?? "").normalize("NFKC").toLowerCase();
const unpadded = (number) => folded(number).replace(/^0+(?=.)/, "");
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

// Each takes its part out of the search, and what is left is plain words.
const TERMS = [
  [/(?<!\S)(\d+)\s*[x×*]\s*(\d+)(?!\S)/g, (facts, rows, cols) => facts.size === `${rows}x${cols}`],
  [/(?<!\S)(?:page|p)\.?\s*(\d+)(?![^\s,])\S?/g, (facts, page) => onPage(facts, page)],
  [/(?<!\S)(?:no\.?|number|#)\s*(\d[\w-]*)(?!\S)/g, (facts, number) => unpadded(facts.number) === unpadded(number)],
];

// A loose scan is always page 1 of its file, and has its real page in its name.
function onPage(facts, page) {
  const named = new RegExp(`(?<![a-z])(?:page|p)[ ._-]*0*${Number(page)}(?!\\d)`);
  return [facts.page].flat().includes(Number(page)) || named.test(folded(facts.text));
}

// An ID counts only from its start, and a number only whole: 4 is not in 14, or in 3fa4c1.
function hasWord(facts, word) {
  const id = facts.id ?? "";
  if (word.length >= 6 && (/-\d+-\d+$/.test(word) ? id === word : id.startsWith(word))) return true;
  if (!/^\d+$/.test(word)) return folded(facts.text).includes(word);
  const numbers = folded(`${facts.text} ${facts.number}`).match(/\d+/g) ?? [];
  return numbers.some((number) => unpadded(number) === unpadded(word));
}

/** A test of whether an entry's facts meet every part of the search. */
export function matcher(search) {
  const tests = [];
  let rest = folded(search);
  for (const [pattern, test] of TERMS) {
    for (const [, ...parts] of rest.matchAll(pattern)) tests.push((facts) => test(facts, ...parts));
    rest = rest.replace(pattern, " ");
  }
  for (const word of rest.split(/[\s,]+/).filter(Boolean)) tests.push((facts) => hasWord(facts, word));
  return (facts) => tests.every((test) => test(facts));
}

/** Compares by one fact. Entries that lack it go last. */
export function comparer(name) {
  return ({ [name]: a = null }, { [name]: b = null }) =>
    a === null || b === null ? (a === null) - (b === null) : collator.compare(a, b);
}
