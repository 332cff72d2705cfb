// Installs the app if need be, starts Python and Flutter side by side, and joins the two.
// `cover`, `saveFile` and `isHandheld` are index.html's.

import * as versions from "./versions.js";

const { HOME } = versions;
const CHECK_EVERY = 10 * 60 * 1000;
const status = {
  update: false, kept: false, installable: false, handheld: isHandheld, safariTab: safariTab(),
};
let python, build, newer, invitation, checking, checked = 0, failure = null;

const reload = () => location.reload();
const forever = () => new Promise(() => {});

// Gives "ios" or "mac" in a tab of Safari's, which has no prompt to install, and otherwise "".
// Every browser on iOS is Safari underneath, and an iPad calls itself a Mac.
function safariTab() {
  const agent = navigator.userAgent, isMac = agent.includes("Macintosh");
  if (navigator.standalone || matchMedia("(display-mode: standalone)").matches) return "";
  if (/iPad|iPhone/.test(agent) || isMac && navigator.maxTouchPoints > 0) return "ios";
  return isMac && !/Chrome|Firefox/.test(agent) ? "mac" : "";
}

function halt(...words) {
  cover.say("Companion", ...words);
  document.querySelector("flutter-view")?.remove();  // or it could still be reached by keyboard
}

function tell(changes) {
  Object.assign(status, changes);
  python?.postMessage({ status });
}

function fail(error) {
  python?.terminate();
  failure = error;
  const detail = String(error.message ?? error).trim().split("\n").pop();
  if (error.name === "QuotaExceededError") {
    halt("This device has no room for Companion. Free some space.", "Try again", reload);
  } else if (newer) {
    halt("Companion could not start, but there is a new version.", "Update", update, detail);
  } else if (build) {
    halt("Companion could not start. Your games have not been touched.", "Try again", reload, detail);
  } else {
    halt("Companion could not be downloaded. Check the connection.", "Try again", reload, detail);
  }
}

// One tab at a time. The browser drops the lock when a tab closes or crashes.
function takeTurn() {
  return new Promise((granted) => {
    const waiting = new AbortController();
    const ask = (options) => {
      let held = false;
      navigator.locks.request(`companion ${HOME}`, options, () => {
        held = true;
        clearTimeout(patience);
        granted();
        return forever();
      }).catch(() => held && giveWay());
    };
    const patience = setTimeout(() => {
      halt("Companion is open in another tab or window.", "Use it here", () => {
        waiting.abort();
        ask({ steal: true });
      });
    }, 1000);
    ask({ signal: waiting.signal });
  });
}

// Reloading stops all that this tab was doing, and leaves it waiting for its turn.
function giveWay() {
  python?.terminate();
  reload();
}

async function install() {
  const fresh = await versions.published();
  await versions.discardAllBut(fresh);
  await versions.download(fresh, null, (part) =>
    cover.progress("Downloading, so that it will work with no network…", part));
  await versions.note("chosen", fresh);
}

function offer(version) {
  newer = version;
  tell({ update: Boolean(newer) });
  if (newer) console.info(`Version ${newer.version} is ready.`);
  if (failure) fail(failure);
}

async function lookForUpdate() {
  checked = Date.now();
  try {
    const fresh = await versions.published();
    if (fresh.version === newer?.version) return;
    offer(null);
    await versions.note("offered", null);
    await versions.discardAllBut(build, fresh);
    if (fresh.version === build.version) return;
    await versions.download(fresh, build);
    await versions.note("offered", fresh);
    offer(fresh);
  } catch (error) {
    console.info("No update:", error.message);  // most often there is no network
  }
}

function check() {
  checking ??= lookForUpdate().finally(() => { checking = null; });
}

async function update() {
  if (newer) await versions.note("chosen", newer).then(reload, fail);
}

const commands = {
  update,
  async install() {
    const once = invitation;
    invitation = null;
    tell({ installable: false });
    await once?.prompt();
  },
  keep: async () => tell({ kept: await navigator.storage?.persist?.() ?? false }),
};

// index.html calls these two, so that no file passes through Flet.
globalThis.sendFile = async (file, giveToFlet) => {
  const ticket = crypto.randomUUID();
  try {
    const picked = await file.arrayBuffer();
    python.postMessage({ picked, ticket }, [picked]);
    giveToFlet(ticket);
  } catch {
    cover.say("The file cannot be read", `Please choose ${file.name} again.`, "OK", cover.lift);
  }
};
globalThis.fetchFile = (ticket, name) => python.postMessage({ wanted: ticket, name });

function startPython(prepared) {
  python = new Worker(`${HOME}python.js`, { type: "module", name: `${navigator.maxTouchPoints}` });
  python.onerror = (event) => fail(new Error(event.message ?? "Python did not load."));
  python.postMessage({ start: { cache: build.cache, address: location.href } });
  tell({});
  return new Promise((shown) => {
    let toFlutter, ready;
    const listening = new Promise((resolve) => { ready = resolve; });
    python.onmessage = ({ data }) => {
      if (data instanceof Uint8Array) toFlutter(data);
      else if (data.progress) cover.progress(...data.progress);
      else if (data.saved) saveFile(data.saved, data.name);
      else if (data.failed) fail(new Error(data.failed));
      else ({ ...commands, prepared, ready, shown })[data.command]();
    };
    // Flet's client calls these three.
    globalThis.jsConnect = (_app, _arguments, receive) => { toFlutter = receive; return listening; };
    globalThis.jsSend = async (_app, data) => python.postMessage(data, [data.buffer]);
    globalThis.jsDisconnect = async () => {};
  });
}

// Flet draws a spinner until Python answers. Even under the cover, and above all with no GPU, that
// would take time from Python. So Flutter loads at once, but runs only when Python is prepared.
async function startFlutter(preparing) {
  const base = new URL(HOME).pathname;
  const config = {
    renderer: build.renderer, canvasKitVariant: "full", canvasKitBaseUrl: `${base}canvaskit/`,
    entrypointBaseUrl: base, fontFallbackBaseUrl: `${base}assets/fonts/`,
    assetBase: decodeURI(base),  // Flutter encodes this one again
  };
  globalThis.flet = {
    ...config, pyodide: true, noCdn: true, multiView: false, routeUrlStrategy: "hash",
    webSocketEndpoint: "",
  };
  const drawn = new Promise((resolve) => addEventListener("flutter-first-frame", resolve));
  await import("./flutter.js");
  _flutter.buildConfig = build.flutter;
  await _flutter.loader.load({
    config,
    async onEntrypointLoaded(starter) {
      const [engine] = await Promise.all([starter.initializeEngine(config), preparing]);
      await engine.runApp();
    },
  });
  await drawn;
}

async function start() {
  if (!isSecureContext) {
    return halt("Companion needs an https address, so that it can work with no network.");
  }
  if (!(navigator.serviceWorker && navigator.locks && globalThis.caches && globalThis.WebAssembly)) {
    return halt("This browser cannot keep Companion. Leave private browsing, or update it.");
  }
  await takeTurn();
  cover.progress("Starting…", 0.05);
  build = await versions.noted("chosen");
  if (!build || !navigator.serviceWorker.controller) {
    if (!build) await install();
    else if (sessionStorage.getItem(HOME)) throw new Error("The service worker is being bypassed.");
    await navigator.serviceWorker.register(`${HOME}service-worker.js`);
    await navigator.serviceWorker.ready;
    sessionStorage.setItem(HOME, "reloaded");
    return reload();  // from here on, every file comes from the one version's cache
  }
  sessionStorage.removeItem(HOME);
  navigator.storage?.persisted?.().then((kept) => tell({ kept }));
  const offered = await versions.noted("offered");
  if (offered?.version === build.version) await versions.discardAllBut(build);  // just taken
  else offer(offered);
  check();
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && Date.now() - checked > CHECK_EVERY) check();
  });
  let prepared;
  const preparing = new Promise((resolve) => { prepared = resolve; });
  await Promise.all([startPython(prepared), startFlutter(preparing)]);
  if (!failure) cover.lift();
  performance.mark("shown");
  commands.keep();
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  invitation = event;
  tell({ installable: true });
});
addEventListener("appinstalled", () => {
  tell({ installable: false });
  commands.keep();  // a browser that refused a tab often agrees for an installed app
});
// A page brought back from the browser's history has lost its turn, and in Safari its frames.
addEventListener("pageshow", (event) => event.persisted && reload());

if (!cover.isTooOld) start().catch(fail);
