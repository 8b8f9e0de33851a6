// The recent puzzles as one file, which outlasts the browser's storage and can go to another browser.
//
// The file is a line "Shadescan recent puzzles FORMAT LENGTH", then LENGTH bytes of JSON that list each record and the
// sizes of its parts, then the bytes of those parts.

import { Failure } from "./failure.js";
import * as recent from "./recent.js";

const SUFFIX = ".shadescan";
const TITLE = "Shadescan recent puzzles";
const FIRST_LINE = new RegExp(`^${TITLE} (\\d+) (\\d+)\n`);

export const isBackup = ({ name }) => name.toLowerCase().endsWith(SUFFIX);

/** A File of all the recent puzzles. */
export async function backup() {
  const [listed, blobs] = [[], []];
  for (const { id } of await recent.list()) {
    const kept = await recent.load(id);
    if (!kept) continue;
    const names = recent.PARTS.filter((part) => kept[part]);
    const described = ({ name, type, size }) => ({ name, type, size });
    listed.push({ record: { ...kept.record, last: null }, parts: names.map((part) => described(kept[part])) });
    blobs.push(...names.map((part) => kept[part]));
  }
  const list = new Blob([JSON.stringify(listed)]);
  const name = `puzzles-${new Date().toISOString().slice(0, 10)}${SUFFIX}`;
  return new File([`${TITLE} ${recent.FORMAT} ${list.size}\n`, list, ...blobs], name, { type: "application/octet-stream" });
}

/** Every {record, file, picture} in the file. */
async function contents(file) {
  const [line, format, length] = FIRST_LINE.exec(await file.slice(0, 80).text()) ?? [];
  if (!line) throw new Failure(`${file.name} is not a file of recent puzzles. Choose one that ends in ${SUFFIX}.`);
  if (Number(format) !== recent.FORMAT) throw new Failure(`${file.name} is from a newer Shadescan. Update this one first.`);
  let at = line.length;
  const next = (size) => file.slice(at, (at += size));
  const isWhole = ({ record: { id, name, used, works }, file }) => /^[\w-]+$/.test(id) && typeof name === "string" && new Date(used) > 0 && works && file;
  try {
    const all = JSON.parse(await next(Number(length)).text()).map(({ record, parts }) => {
      const [file, picture] = parts.map(({ name, type, size }) => new File([next(size)], name, { type }));
      return { record, file, picture };
    });
    if (at === file.size && all.every(isWhole)) return all;
  } catch {}
  throw new Failure(`${file.name} is damaged or cut short, so nothing was restored. Save it again, or try another copy.`);
}

/** Add the file's puzzles, and give how many were new. Where one is here with other work on it, both are kept. */
export async function restore(file) {
  let added = 0;
  for (const kept of await contents(file)) {
    const { id, revision } = kept.record;
    const here = await recent.recordOf(id);
    if (here?.revision === revision) continue;
    if (here) kept.record.id = recent.idOfCopy(kept.record);
    if (here && (await recent.recordOf(kept.record.id))) continue;
    added += await recent.keep(kept);
  }
  return added;
}
