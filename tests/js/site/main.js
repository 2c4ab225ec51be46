import { ask } from "./ask.js";

const show = (id, text) => (document.getElementById(id).textContent = text);

new Worker(new URL("./worker.js", import.meta.url), { type: "module" }).onmessage = ({ data }) => show("worker", data);
ask().then((text) => show("page", text));
