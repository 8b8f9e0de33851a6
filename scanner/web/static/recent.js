// Recent pictures and the work on them, kept in the browser's IndexedDB until the user deletes them: a photo that was
// taken from the page exists nowhere else.
//
// A record is small, and is written at every change. Its `file` and its `picture` are written apart from it, and
// seldom, as bytes: Safari cannot store a Blob in a private window. Each change to a record's work gives it a new
// `revision`, by which a tab knows that another has been there.

import { fromFormat1 } from "./format1.js";
import { leave, left, onLeft } from "./unwritten.js";

export const FORMAT = 2; // of the database and its records
export const PARTS = ["file", "picture"];
const WANTS_PARTS = Symbol();

const otherTabs = new BroadcastChannel("shadescan");
let database = null;
let askedToPersist = false;

/** Its event "change" says that another tab may have written, and "blocked" that an older release holds the database. */
export const events = new EventTarget();
const announce = (name) => events.dispatchEvent(new Event(name));
otherTabs.onmessage = () => announce("change");
onLeft(() => announce("change"));
document.addEventListener("visibilitychange", () => document.hidden || announce("change")); // A sleeping tab may miss messages.

export const newId = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 6);
/** For a record that must stand beside another revision of itself. */
export const idOfCopy = ({ id, revision }) => `${id}-${revision}`;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

async function connect() {
  const request = indexedDB.open("shadescan", FORMAT);
  request.onblocked = () => announce("blocked");
  request.onupgradeneeded = ({ oldVersion }) => {
    if (oldVersion) {
      const records = request.transaction.objectStore("records");
      records.getAll().onsuccess = ({ target }) => target.result.forEach((record) => records.put(fromFormat1(record)));
    } else {
      request.result.createObjectStore("records", { keyPath: "id" });
      request.result.createObjectStore("parts");
    }
  };
  const opened = await outcome(request);
  opened.onversionchange = () => opened.close();
  return opened;
}

async function transactOnce(connection, mode, act) {
  const transaction = (await connection).transaction(["records", "parts"], mode);
  // No early commit(): in a profile on disk, Chromium would end the transaction before a large value is read.
  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const [result] = await Promise.all([act(transaction.objectStore("records"), transaction.objectStore("parts")), ended]);
  return result;
}

/**
 * Run `act(records, parts)` in one transaction, and give its result. A phone may drop the connection while the tab is
 * away, so after a failure it is opened again and the act repeated.
 */
async function transact(mode, act) {
  const connection = (database ??= connect());
  try {
    return await transactOnce(connection, mode, act);
  } catch {
    connection.then((opened) => opened.close(), () => {});
    if (database === connection) database = connect();
    return transactOnce(database, mode, act);
  }
}

/** Finish a write that its page left. It has no parts, so a picture that has changed is dropped, and must be read again. */
async function finish({ record, revisions }, records, parts) {
  const stored = await outcome(records.get(record.id));
  if (!stored) return;
  const [follows, hasWork] = [revisions.includes(stored.revision), revisions.length > 1];
  if (!follows && !hasWork) return;
  const id = follows ? record.id : idOfCopy(record);
  for (const name of follows ? [] : PARTS) {
    const part = await outcome(parts.get([record.id, name]));
    if (part) parts.put(part, [id, name]);
  }
  if (stored.scanId !== record.scanId) parts.delete([id, "picture"]);
  records.put({ ...record, id, ...(stored.scanId !== record.scanId && { scanId: null }) });
}

/** As `transact`, but only to read, and after every write that a page has left. One that fails is kept for the next time. */
async function read(act) {
  for (const [name, entry] of left()) {
    await transact("readwrite", (...stores) => finish(entry, ...stores)).then(() => leave(name, null), () => {});
  }
  return transact("readonly", act);
}

/** The records, the last used first. */
export async function list() {
  return (await read((records) => outcome(records.getAll()))).sort((a, b) => b.used - a.used);
}

export const recordOf = (id) => read((records) => outcome(records.get(id)));

/** {record, file, picture}, or null if there is no such record. A typed puzzle, or a file never read, has no picture. */
export async function load(id) {
  const [record, ...stored] = await read((records, parts) =>
    Promise.all([records.get(id), ...PARTS.map((name) => parts.get([id, name]))].map(outcome)),
  );
  const [file, picture] = stored.map((part) => part && new File([part.bytes], part.name ?? "picture", { type: part.type }));
  return record && file ? { record, file, picture } : null;
}

/**
 * Write {record, file, picture} over any of `revisions`, of which the first is the one that was read. If another is
 * stored, nothing is written, and the result is false. Nor is a deleted record written again, unless it has new work.
 */
export async function keep({ record, ...blobs }, revisions = [null, record.revision]) {
  const write = (given) =>
    transact("readwrite", async (records, parts) => {
      const stored = await outcome(records.get(record.id));
      if (stored && !revisions.includes(stored.revision)) return false;
      if (!stored && revisions[0] === record.revision) return true;
      if (!given && (!stored || stored.scanId !== record.scanId)) return WANTS_PARTS;
      for (const [name, part] of given ?? []) parts.put(part, [record.id, name]);
      records.put(record);
      return true;
    });
  const partOf = async (name) => [name, { bytes: await blobs[name].arrayBuffer(), name: blobs[name].name, type: blobs[name].type }];
  let written = await write(null);
  if (written === WANTS_PARTS) written = await write(await Promise.all(PARTS.filter((name) => blobs[name]).map(partOf)));
  if (written) otherTabs.postMessage(record.id);
  // Or the browser may clear the storage when it is short of room, or after some days without a visit.
  if (!askedToPersist) navigator.storage?.persist?.().catch(() => {});
  askedToPersist = true;
  return written;
}

function erase(id, records, parts) {
  for (const name of PARTS) parts.delete([id, name]);
  records.delete(id);
}

export async function remove(id) {
  await transact("readwrite", (records, parts) => erase(id, records, parts));
  otherTabs.postMessage(id);
}
