// Recent pictures and the work on them, kept in the browser's IndexedDB.
//
// A record is small, and is written at every change. Its `file` and its `picture` are written once, apart from it,
// as bytes: Safari cannot store a Blob in a private window.

const FORMAT = 1; // of the database
const MOST_UNTOUCHED = 12; // records; one with work on it stays until the user deletes it
const PARTS = ["file", "picture"];

let database = null;

const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function connect() {
  const request = indexedDB.open("shadescan", FORMAT);
  request.onupgradeneeded = () => {
    request.result.createObjectStore("records", { keyPath: "id" });
    request.result.createObjectStore("parts");
  };
  return outcome(request).then((opened) => {
    opened.onclose = () => (database = null); // A phone may close it while the tab is away.
    return opened;
  });
}

/** Run `act(records, parts)` in one transaction, and give the result of the request that it returns. */
async function transact(mode, act) {
  const transaction = (await (database ??= connect())).transaction(["records", "parts"], mode);
  const request = act(transaction.objectStore("records"), transaction.objectStore("parts"));
  // No early commit(): in a profile on disk, Chromium would end the transaction before a large value is read.
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  return request?.result;
}

/** The records, the last used first. */
export async function list() {
  return (await transact("readonly", (records) => records.getAll())).sort((a, b) => b.used - a.used);
}

/** {record, file, picture}, or null if there is no such record. A file that was never read has no picture. */
export async function load(id) {
  const record = await transact("readonly", (records) => records.get(id));
  const [file, picture] = await Promise.all(
    PARTS.map(async (name) => {
      const part = await transact("readonly", (_, parts) => parts.get([id, name]));
      return part && new File([part.bytes], part.name ?? name, { type: part.type });
    }),
  );
  return record && file ? { record, file, picture } : null;
}

/** Write a record, with its file or picture if they are given. */
export async function keep({ record, ...blobs }) {
  const given = [];
  for (const name of PARTS.filter((each) => blobs[each])) {
    given.push([{ bytes: await blobs[name].arrayBuffer(), name: blobs[name].name, type: blobs[name].type }, [record.id, name]]);
  }
  await transact("readwrite", (records, parts) => {
    for (const part of given) parts.put(...part);
    records.put(record);
  });
}

export function remove(id) {
  return transact("readwrite", (records, parts) => {
    for (const name of PARTS) parts.delete([id, name]);
    records.delete(id);
  });
}

export async function dropOldest() {
  const untouched = (await list()).filter((record) => !record.progress);
  await Promise.all(untouched.slice(MOST_UNTOUCHED).map((record) => remove(record.id)));
}
