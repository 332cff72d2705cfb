// Keeps the served page joined to its server, and says what is wrong while it is not.
//
// Flet doubles its wait after each failed try, with no limit, and browsers slow down failing
// websockets too. So Flet gets a socket that stays "connecting", while plain requests find out
// when the server is back. They go on afterwards, as a socket can die with neither end told.

(() => {
  const BEAT = 1000, PATIENCE = 5000, MOST_MISSES = 10;
  const SERVER_STOPPED = 1012;  // uvicorn closes every websocket with this as it shuts down
  const CUT_OFF = {
    silent: ["Reconnecting…", "Your game is saved. Check that Companion is running on the computer,"
      + " that this device is on the same network and, for a guest, that joining is open."],
    stopped: ["Companion has closed", "Everything is saved, and you can close this page. To play"
      + " on, start Companion again on the game master's computer."],
    closed: ["Joining is closed", "Your seat is kept. This page carries on when the game master"
      + " opens the game again."],
    barred: ["Closed to tablets", "Your game is saved. This page carries on when you tap Use a"
      + " tablet on the computer."],
    removed: ["This device has been removed", "To join again, scan a new code from the game"
      + " master.", "Join again", () => location.assign("/")],
  };
  const Real = WebSocket;
  let newest;
  let lastOpened = "";  // the name of the socket that the server may still take to be ours
  let isDrawn = false;  // the app is showing, on a socket that seems open
  const say = (trouble) => cover.say(...CUT_OFF[trouble]);

  // For transfers.js.
  window.connection = {
    onSend: () => {},
    send: (data) => newest.send(data),
    isReady: () => isDrawn,
    async ready() {
      while (!isDrawn) await new Promise((wake) => setTimeout(wake, 50));
    },
    renew() {
      if (isDrawn) newest.close();
      return this.ready();
    },
  };

  window.WebSocket = class extends EventTarget {
    readyState = Real.CONNECTING;
    protocol = "";
    #address; #socket; #name; #beating; #misses = 0;

    constructor(address) {
      super();
      this.#address = address;
      this.#beating = setInterval(() => document.hidden || this.#beat(), BEAT);
      if (newest) this.#beat();
      else this.#dial();
      newest = this;
    }

    send(data) {
      connection.onSend(data);
      this.#socket?.send(data);
    }

    close() {
      if (this.readyState === Real.CLOSED) return;
      this.readyState = Real.CLOSED;
      clearInterval(this.#beating);
      this.#hangUp();
      if (this === newest) {
        isDrawn = false;
        say("silent");  // over Flet's "Working...", which cannot be reworded
      }
      this.dispatchEvent(new CloseEvent("close", { code: 1006 }));
    }

    #hangUp() {
      if (!this.#socket) return;
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
      this.#socket = null;
    }

    #lost() {
      if (this.readyState === Real.OPEN) return this.close();
      this.#hangUp();
      say("silent");
    }

    #dial() {
      this.#name = crypto.getRandomValues(new Uint32Array(3)).join("-");
      const touch = navigator.maxTouchPoints > 1 ? "&touch" : "";
      const handheld = isHandheld ? "&handheld" : "";
      const zone = encodeURIComponent(Intl.DateTimeFormat().resolvedOptions().timeZone);
      // host/pages.py reads this, and serves edition.js.
      const query = `socket=${this.#name}&replaces=${lastOpened}&zone=${zone}`
        + `&edition=${EDITION}&tickets${touch}${handheld}`;
      const socket = this.#socket = new Real(`${this.#address}?${query}`);
      socket.binaryType = "arraybuffer";
      socket.onclose = ({ code }) => {
        this.#lost();
        if (code === SERVER_STOPPED) say("stopped");
      };
      socket.onopen = () => {
        this.readyState = Real.OPEN;
        lastOpened = this.#name;
        this.dispatchEvent(new Event("open"));
      };
      socket.onmessage = ({ data }) => {
        this.#misses = 0;
        this.dispatchEvent(new MessageEvent("message", { data }));
      };
      // Flutter needs a few frames to draw what has arrived.
      const drawn = (frames) => {
        if (frames) {
          requestAnimationFrame(() => drawn(frames - 1));
        } else if (this.readyState === Real.OPEN) {
          isDrawn = true;
          cover.lift();
        }
      };
      socket.addEventListener("message", () => drawn(4), { once: true });
    }

    async #beat() {
      if (++this.#misses > MOST_MISSES && this.#socket) this.#lost();
      const wasOpen = this.readyState === Real.OPEN, asking = new AbortController();
      setTimeout(() => asking.abort(), PATIENCE);
      const options = { cache: "no-store", signal: asking.signal };
      const answer = await fetch(`/connection?socket=${this.#name}`, options)
        .then((reply) => reply.text()).catch(() => "");
      if (!answer || this.readyState === Real.CLOSED) return;
      this.#misses = 0;
      if (wasOpen && answer !== "open") this.close();
      else if (this.#socket) return;
      else if (answer in CUT_OFF) say(answer);
      else this.#dial();
    }
  };

  // Flutter asks for a fallback font in many slices, and the server answers each with the whole
  // font. One copy does for all of them, so the rest get a small font that is here already.
  const realFetch = fetch, fonts = new Set();
  window.fetch = async (...request) => {
    const reply = await realFetch(...request);
    if (!reply.url.includes("/fallback-fonts/")) return reply;
    if (!fonts.has(reply.url)) return fonts.add(reply.url) && reply;
    reply.body.cancel();
    return realFetch("assets/fonts/roboto.woff2");
  };
})();
