// Starts the reader while the rest of the page is still loading. The opening screen says why, if that fails.

import { reader } from "./engine.js";

const start = () => reader.ready().catch(() => {});
addEventListener("online", start);
start();
