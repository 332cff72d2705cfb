// The worker that runs the app's Python.

import "./touch.js";
import { forget, startInterpreter } from "./interpreter.js";
import { shrink } from "./photo.js";
import { openRecords } from "./records.js";

const HOME = new URL("./", import.meta.url).href;
const PREPARING = "Setting up on this device. Later starts are quicker…";

const flet = {};  // Flet's Python adds `start_connection` and `send`
// browser.py adds `keep` and `collect`, for files.
const page = {
  status: {},
  changed: () => {},
  shrink,
  command: (command) => postMessage({ command }),
  progress: (text, part) => postMessage({ progress: [text, part] }),
};

async function start({ cache, address }) {
  const files = await caches.open(cache);
  const [pyodide, records] = await Promise.all([
    startInterpreter(
      files,
      (part) => page.progress(PREPARING, part),
      () => page.command("prepared"),
    ),
    openRecords(`companion ${new URL(HOME).pathname}`, () => forget(files)),
  ]);
  performance.mark("resumed");
  pyodide.registerJsModule("flet_js", Object.assign(flet, { documentUrl: address }));
  const app = pyodide.pyimport("companion.standalone.browser");
  await app.start(records, page);
  performance.mark("started");
  await flet.start_connection((message) => {
    const data = message.toJs();
    postMessage(data, [data.buffer]);
  });
  page.command("ready");
}

onmessage = ({ data }) => {
  if (data instanceof Uint8Array) {
    flet.send(data);
  } else if (data.picked) {
    page.keep(data.ticket, data.picked);
  } else if (data.wanted) {
    const saved = page.collect(data.wanted);
    postMessage({ saved, name: data.name }, [saved.buffer]);
  } else if (data.status) {
    page.status = data.status;
    page.changed();
  } else {
    start(data.start).catch(async (error) => {
      console.error(error);
      await caches.open(data.start.cache).then(forget).catch(console.error);  // it may be the cause
      postMessage({ failed: String(error.message ?? error) });
    });
  }
};
