// What the page shows until the app can, or when it cannot.

const cover = document.getElementById("cover");
const [bar, words, button, small] =
  ["progress", "p", "button", "small"].map((tag) => cover.querySelector(tag));

export function progress(text, part) {
  if (words.textContent !== text) words.textContent = text;
  [bar.value, bar.hidden, button.hidden, small.textContent] = [part, false, true, ""];
}

export function stop(text, label = "", tap = null, detail = "") {
  [words.textContent, button.textContent, small.textContent] = [text, label, detail];
  [cover.hidden, bar.hidden, button.hidden, button.onclick] = [false, true, !tap, tap];
  document.querySelector("flutter-view")?.remove();  // or it could still be reached by keyboard
}

export function lift() {
  cover.hidden = true;
}
