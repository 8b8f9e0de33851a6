// Runs the SAT solver for Python. phone/minicard/commands.cc says what goes in and out.

/** The module that Python imports as `minicard`, from the bytes of minicard.wasm. */
export async function startMinicard(bytes) {
  const { _initialize, memory, create, destroy, reserve, run } = (await WebAssembly.instantiate(bytes)).instance.exports;
  _initialize();
  const wordsAt = (address, count) => new Int32Array(memory.buffer, address >>> 0, count);
  return {
    create,
    destroy,
    run(solver, commands) {
      const view = commands.getBuffer("i32");
      wordsAt(reserve(view.data.length), view.data.length).set(view.data);
      view.release();
      try {
        const answer = run(solver);
        return wordsAt(answer + 4, wordsAt(answer, 1)[0]);
      } catch (error) {
        throw /unreachable/i.test(error.message) ? new RangeError("Out of memory") : error;
      }
    },
  };
}
