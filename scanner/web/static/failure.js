// What an engine throws. The message is a sentence for the user.

export class Failure extends Error {
  /** It is `passing` if the same request may well succeed later, and `forgotten` if the page must be read again. */
  constructor(message, { passing = false, forgotten = false } = {}) {
    super(message);
    Object.assign(this, { passing, forgotten });
  }
}
