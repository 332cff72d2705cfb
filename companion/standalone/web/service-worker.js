// Serves the version that the player has chosen, from its cache. versions.js fills the caches.
//
// A browser replaces this file without asking, so it knows nothing of any one version, and must go
// on serving the caches of every earlier one.

const HOME = new URL("./", location).href;

async function answer(request) {
  const chosen = await caches.match(`${HOME}chosen`, { cacheName: `companion ${HOME}` });
  const held = chosen && await caches.match(request.url.split("#")[0].replace(/index\.html(\?|$)/, "$1"), {
    cacheName: (await chosen.json()).cache,
    ignoreSearch: request.mode === "navigate",
  });
  return held ?? fetch(request);
}

addEventListener("install", () => skipWaiting());
addEventListener("fetch", (event) => {
  if (event.request.method === "GET" && event.request.url.startsWith(HOME)) {
    event.respondWith(answer(event.request));
  }
});
