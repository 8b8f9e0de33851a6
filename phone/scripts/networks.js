// Runs the networks for Python, in ONNX Runtime.
//
// The core waits for each answer, and ONNX Runtime's JavaScript API only gives promises. So this calls the functions
// of its WebAssembly module, which return at once. They are those of lib/wasm/wasm-types.ts in the pinned version.

import createRuntime from "../vendor/ort-wasm-simd-threaded.js";

const [FLOAT32, ON_CPU, ALL_OPTIMIZATIONS, ONLY_ERRORS, WORD] = [1, 1, 99, 3, 4];

/** The module that Python imports as `networks`. */
export async function startNetworks() {
  const ort = await createRuntime({ numThreads: 1 });
  const wordsAt = (address, count) => Array.from({ length: count }, (_, n) => ort.getValue(address + n * WORD, "i32") >>> 0);

  /** The address of these words on the stack, which `framed` frees. */
  function stacked(...words) {
    const address = ort.stackAlloc(words.length * WORD);
    words.forEach((word, n) => ort.setValue(address + n * WORD, word, "i32"));
    return address;
  }

  function check(ok) {
    if (ok) return;
    const error = stacked(0, 0);
    ort._OrtGetLastError(error, error + WORD);
    throw new Error(`ONNX Runtime: ${ort.UTF8ToString(wordsAt(error, 2)[1])}`);
  }

  /** Call `use(address, length)` with a copy of a Python buffer in the runtime's memory. */
  function framed(buffer, use) {
    const [view, stack] = [buffer.getBuffer("u8"), ort.stackSave()];
    const [length, address] = [view.data.length, ort._malloc(view.data.length) >>> 0];
    try {
      if (!address) throw new RangeError("Out of memory");
      ort.HEAPU8.set(view.data, address);
      return use(address, length);
    } finally {
      view.release();
      ort._free(address);
      ort.stackRestore(stack);
    }
  }

  function run(session, [inputName, outputName], address, length, shape) {
    const input = ort._OrtCreateTensor(FLOAT32, address, length, stacked(...shape), shape.length, ON_CPU);
    const [outputs, facts] = [stacked(0), stacked(0, 0, 0, 0)];
    check(input);
    try {
      check(!ort._OrtRun(session, stacked(inputName), stacked(input), 1, stacked(outputName), 1, outputs, runOptions));
      check(!ort._OrtGetTensorData(wordsAt(outputs, 1)[0], facts, facts + WORD, facts + 2 * WORD, facts + 3 * WORD));
      const [, data, sides, rank] = wordsAt(facts, 4);
      const found = wordsAt(sides, rank);
      ort._OrtFree(sides);
      return { shape: found, values: ort.HEAPU8.slice(data, data + found.reduce((a, b) => a * b, WORD)) };
    } finally {
      for (const tensor of [input, ...wordsAt(outputs, 1)]) if (tensor) ort._OrtReleaseTensor(tensor);
    }
  }

  /** A function from an input's bytes and the sides of its shape to {values, shape}. */
  function load(model) {
    return framed(model, (address, length) => {
      const session = ort._OrtCreateSession(address, length, sessionOptions);
      check(session);
      const names = [0, 1].map((index) => {
        const facts = stacked(0, 0);
        check(!ort._OrtGetInputOutputMetadata(session, index, facts, facts + WORD));
        return wordsAt(facts, 1)[0];
      });
      return (input, ...shape) => framed(input, (...bytes) => run(session, names, ...bytes, shape));
    });
  }

  check(!ort._OrtInit(1, ONLY_ERRORS));
  // No arena and no planned memory: every input has its own size, and what they kept would only add up.
  const sessionOptions = ort._OrtCreateSessionOptions(ALL_OPTIMIZATIONS, false, false, 0, false, 0, 0, ONLY_ERRORS, 0, 0);
  const runOptions = ort._OrtCreateRunOptions(ONLY_ERRORS, 0, false, 0);
  return { load };
}
