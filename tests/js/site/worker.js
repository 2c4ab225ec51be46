import { ask } from "./ask.js";

ask().then((text) => postMessage(text));
