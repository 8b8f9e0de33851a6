// Runs the networks for Python, in ONNX Runtime.
//
// The core waits for each answer, and ONNX Runtime's JavaScript API only gives promises. So this calls the functions
// of its WebAssembly module, which return at once. They are those of lib/wasm/wasm-types.ts in the pinned version.

import createRuntime from "../vendor/ort-wasm-simd-threaded.js";
import { unpacked } from "./packs.js";
import { keepSnapshot, keptSnapshot } from "./snapshots.js";

const [FLOAT32, ON_CPU, ALL_OPTIMIZATIONS, ONLY_ERRORS, WORD] = [1, 1, 99, 3, 4];

/** The module that Python imports as `networks`, with every network loaded. `load(name)` is as in python.js. */
export async function startNetworks(load) {
  const [ort, snapshot] = await Promise.all([createRuntime({ numThreads: 1 }), keptSnapshot("networks")]);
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

  /** Call `use(address, length)` with a copy of some bytes in the runtime's memory. */
  function framed(bytes, use) {
    const [stack, address] = [ort.stackSave(), ort._malloc(bytes.length) >>> 0];
    try {
      if (!address) throw new RangeError("Out of memory");
      ort.HEAPU8.set(bytes, address);
      return use(address, bytes.length);
    } finally {
      ort._free(address);
      ort.stackRestore(stack);
    }
  }

  function infer([session, inputName, outputName], address, length, shape) {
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

  /** The addresses of a new session, and of the names of its input and its output. */
  function create(address, length, options) {
    const session = ort._OrtCreateSession(address, length, options);
    check(session);
    const names = [0, 1].map((index) => {
      const facts = stacked(0, 0);
      check(!ort._OrtGetInputOutputMetadata(session, index, facts, facts + WORD));
      return wordsAt(facts, 1)[0];
    });
    return [session, ...names];
  }

  async function afresh() {
    const models = await unpacked(await load("weights.bin"));
    check(!ort._OrtInit(1, ONLY_ERRORS));
    // No arena and no planned memory: every input has its own size, and what they kept would only add up.
    const options = ort._OrtCreateSessionOptions(ALL_OPTIMIZATIONS, false, false, 0, false, 0, 0, ONLY_ERRORS, 0, 0);
    const facts = { runOptions: ort._OrtCreateRunOptions(ONLY_ERRORS, 0, false, 0), sessions: {} };
    for (const [name, model] of models) facts.sessions[name] = framed(model, (...copy) => create(...copy, options));
    await keepSnapshot("networks", { memory: ort.HEAPU8, facts });
    return facts;
  }

  function restore({ memory, facts }) {
    if (!ort._malloc(memory.length)) throw new RangeError("Out of memory"); // It makes room, and is then forgotten.
    ort.HEAPU8.set(memory);
    memory.buffer.transfer?.(0); // This frees it.
    return facts;
  }

  const { sessions, runOptions } = snapshot ? restore(snapshot) : await afresh();
  return {
    /** The {values, shape} that a network gives for a Python buffer of floats, with these sides. */
    run(name, input, ...shape) {
      const view = input.getBuffer("u8");
      try {
        return framed(view.data, (...copy) => infer(sessions[name], ...copy, shape));
      } finally {
        view.release();
      }
    },
  };
}
