// Downloads a version of the app into a cache of its own, and says which one is in use.

export const HOME = new URL("./", import.meta.url).href;
const INDEX = `companion ${HOME}`;
// Set here, because some hosts get these wrong and a browser then refuses to run the file.
const TYPES = {
  html: "text/html", js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm",
  json: "application/json", png: "image/png",
};

// The notes are "chosen", the version in use, and "offered", a newer one that is all here.
export async function noted(name) {
  const build = await (await caches.match(HOME + name, { cacheName: INDEX }))?.json();
  return build && await caches.has(build.cache) ? build : null;
}

export async function note(name, build) {
  await (await caches.open(INDEX)).put(HOME + name, new Response(JSON.stringify(build)));
}

// Flutter's smaller, quicker renderer runs only in recent versions of Chrome and its relatives.
function renderer() {
  const collectsGarbage = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 95, 1, 120, 0];
  const able = navigator.vendor === "Google Inc." && globalThis.ImageDecoder &&
    Intl.v8BreakIterator && Intl.Segmenter && WebAssembly.validate(new Uint8Array(collectsGarbage)) &&
    document.createElement("canvas").getContext("webgl2");
  return able ? "skwasm" : "canvaskit";
}

async function get(name, query) {
  const reply = await fetch(`${HOME}${name}?${query}`, { cache: "no-store" });
  if (!reply.ok) throw new Error(`${name}: the site answered ${reply.status}`);
  return reply;
}

// What the site holds now.
export async function published() {
  const build = await (await get("build.json", Date.now())).json();
  return { ...build, renderer: renderer(), cache: `${INDEX} ${build.version}` };
}

async function digest(blob) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Files that this or the `old` version already has are not fetched again.
export async function download(build, old, onProgress = () => {}) {
  const cache = await caches.open(build.cache);
  const files = Object.entries(build.files)
    .filter(([, file]) => [undefined, build.renderer].includes(file.renderer));
  const total = files.reduce((sum, [, file]) => sum + file.bytes, 0);
  let done = 0;
  const count = (bytes) => onProgress(Math.min(1, (done += bytes) / total));

  async function fetched(name, file) {
    const reader = (await get(name, file.sha256)).body.getReader(), parts = [];
    for (let part; !(part = await reader.read()).done;) {
      parts.push(part.value);
      count(part.value.length);
    }
    const blob = new Blob(parts);
    // A site caught halfway through an upload must not give a mix of two versions. Some hosts add
    // to every page, so the page is let off.
    if (name !== "index.html" && await digest(blob) !== file.sha256) {
      throw new Error(`${name} is not the file that build.json describes`);
    }
    return new Response(blob, {
      headers: { "Content-Type": TYPES[name.split(".").pop()] ?? "application/octet-stream" },
    });
  }

  await Promise.all(files.map(async ([name, file]) => {
    const address = name === "index.html" ? HOME : HOME + name;
    if (await cache.match(address)) return count(file.bytes);
    const same = old?.files[name]?.sha256 === file.sha256 &&
      await caches.match(address, { cacheName: old.cache });
    if (same) count(file.bytes);
    await cache.put(address, same || await fetched(name, file));
  }));
}

export async function discardAllBut(...builds) {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${INDEX} `) && !builds.some((build) => build?.cache === name)) {
      await caches.delete(name);
    }
  }
}
