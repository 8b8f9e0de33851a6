// Requests. Every address is relative, so each carries the token that the page's own address has.

const MAX_UPLOAD = 50_000_000; // bytes, as in uploads.py
const GONE = 410;
const PASSING = [0, 408, 503]; // statuses after which the same request may well succeed
const UNREACHABLE = "Shadescan cannot be reached. Check that it is still running, and that you are on its network.";

export class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
    this.passing = PASSING.includes(status);
  }
}

/** XMLHttpRequest, since fetch does not tell how far an upload has come. */
function post(address, body, { signal, onProgress } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", address);
    request.responseType = "blob";
    if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new Failure(UNREACHABLE, 0));
    request.onabort = () => reject(signal?.reason ?? new Failure(UNREACHABLE, 0));
    request.onload = () => (request.status === 200 ? resolve(request.response) : failure(request).then(reject));
    signal?.addEventListener("abort", () => request.abort());
    request.send(body);
  });
}

async function failure({ response, status }) {
  // What is not a report comes from something in between, such as a proxy.
  const report = await json(response).catch(() => null);
  return new Failure(report?.error ?? `${UNREACHABLE} (HTTP ${status})`, status);
}

const json = async (blob) => JSON.parse(await blob.text());

/** One page of a file, as the server has read it. If the server forgets it, the file is sent again. */
export class Scan {
  constructor(file, view) {
    Object.assign(this, view, { file });
  }

  static async of(file, page, watch) {
    if (file.size > MAX_UPLOAD) {
      throw new Failure(`${file.name} is over the limit of ${MAX_UPLOAD / 1e6} MB; make a smaller copy.`, 413);
    }
    const address = `scans/pages/${page}?${new URLSearchParams({ name: file.name })}`;
    return new Scan(file, await json(await post(address, file, watch)));
  }

  get picture() {
    return `scans/${this.key}/shown.jpg`;
  }

  flatPicture(index) {
    return `scans/${this.key}/grids/${index}/flat.jpg`;
  }

  async turnTo(page) {
    return new Scan(this.file, await json(await this.#ask(`pages/${page}`)));
  }

  async view(index, mode, question) {
    return json(await this.#ask(`grids/${index}/${mode}.json`, question));
  }

  drawn(index, mode, question) {
    return this.#ask(`grids/${index}/${mode}.jpg`, question);
  }

  async #ask(path, body) {
    try {
      return await post(`scans/${this.key}/${path}`, body);
    } catch (error) {
      if (error.status !== GONE) throw error;
      this.key = (await Scan.of(this.file, this.page)).key;
      return post(`scans/${this.key}/${path}`, body);
    }
  }
}
