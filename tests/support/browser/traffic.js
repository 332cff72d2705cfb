// Watches what passes between the page and the app, so that a test can wait for a condition.
//
// The app asks the browser two questions after each change, "drawn" and "rested", and takes taps
// again on the second answer. It answers an "echo" once it has handled every event before it.
// The screen is *at rest* when an echo has come back, no question is open, nothing more has been
// sent, and the accessibility tree has stood still for two frames.
{
  const ECHO_AGAIN_MS = 250;  // an app that is still starting does not hear an echo
  const traffic = window.traffic = {
    asked: 0,  // questions heard, other than echoes
    resting: 0,  // changes whose second question has not been heard
    sent: [],  // the name of each event that the page has sent
    wheels: 0,  // turns of the mouse's wheel
  };
  let line = null;  // the socket or worker on which the app has spoken, while it is open
  let unanswered = 0;  // questions that the page has not answered
  let echoesSent = 0;
  let lastEchoHeard = 0;
  let isStirred = true;  // the tree has changed, or may be about to
  let doubleTap = null;  // while one is under way
  let unsent = null;  // while the socket's messages are held, a function to send each

  const pause = () => new Promise((wake) => setTimeout(wake, 4));
  const frame = () => new Promise(requestAnimationFrame);
  const isBinary = (data) => data?.byteLength !== undefined;
  const asText = (data) => new TextDecoder("latin1").decode(data);

  function hear(event, channel) {
    if (!isBinary(event.data)) return;
    line = channel;
    const text = asText(event.data);
    if (!text.includes("get_device_info")) {
      isStirred = true;
      return;
    }
    const isRested = text.includes("rested");
    if (isRested && doubleTap && performance.now() >= doubleTap.due) {
      event.stopImmediatePropagation();
      doubleTap.held.push(event.data);
      return;
    }
    unanswered++;
    const echo = /echo (\d+)/.exec(text);
    if (echo) {
      lastEchoHeard = Math.max(lastEchoHeard, Number(echo[1]));
    } else {
      traffic.asked++;
      traffic.resting = Math.max(0, traffic.resting + (isRested ? -1 : 1));
    }
  }

  function noteSent(data) {
    if (!isBinary(data)) return;
    const text = asText(data);
    const isAnswer = text.includes("call_id") && text.includes("user_agent");
    if (isAnswer) unanswered--;  // after `joinLate`, an answer may be noted before its question
    const name = /target.{1,5}?.name.(\w+)/s.exec(text)?.[1];
    if (!name || name === "echo") return;
    traffic.sent.push(name);
    if (doubleTap) doubleTap.due = Math.min(doubleTap.due, performance.now() + doubleTap.gap);
  }

  function forgetLine() {
    line = null;
    traffic.resting = unanswered = 0;
  }

  window.WebSocket = class extends WebSocket {
    constructor(...all) {
      super(...all);
      forgetLine();
      this.addEventListener("message", (event) => hear(event, this));
      this.addEventListener("close", () => line === this && forgetLine());
    }
    send(data) {
      noteSent(data);
      if (unsent) unsent.push(() => super.send(data));
      else super.send(data);
    }
  };

  window.Worker = class extends Worker {
    constructor(address, ...more) {
      super(address, ...more);
      const isTheApp = String(address).endsWith("python.js");  // Flutter has workers of its own
      if (isTheApp) this.addEventListener("message", (event) => hear(event, this));
    }
    postMessage(data, ...more) {
      noteSent(data);
      super.postMessage(data, ...more);
    }
  };

  const stir = () => { isStirred = true; };
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  new MutationObserver(stir).observe(document, everything);
  for (const name of ["pointerup", "click", "keyup", "input", "wheel", "resize", "popstate"]) {
    addEventListener(name, stir, { capture: true, passive: true });
  }
  addEventListener("wheel", () => traffic.wheels++, { capture: true, passive: true });

  // Returns Flet's message for an event, in MessagePack: [3, {target: 0, name: "echo", data: "1"}].
  function nextEcho() {
    const word = (text) => [0xa0 + text.length, ...new TextEncoder().encode(text)];
    const fields = [word("target"), 0, word("name"), word("echo"), word("data")];
    return new Uint8Array([0, 0x92, 3, 0x83, ...fields.flat(), ...word(`${++echoesSent}`)]);
  }

  function sendEcho() {
    if (line.postMessage) line.postMessage(nextEcho());
    else line.send(nextEcho());
  }

  // For a driver that can add this script only to a page whose app is already running.
  traffic.joinLate = () => {
    for (const [watched, name] of [[WebSocket, "send"], [Worker, "postMessage"]]) {
      const { prototype } = Object.getPrototypeOf(watched);
      const send = prototype[name];
      prototype[name] = function (data, ...more) {
        if (!line && isBinary(data)) {
          line = this;
          this.addEventListener("message", (event) => hear(event, this));
        }
        noteSent(data);
        return send.call(this, data, ...more);
      };
    }
    if (window.connection) connection.send(nextEcho());
    else jsSend(null, nextEcho());
  };

  // Each of these waits returns "", or what was still wrong when its patience ran out.
  traffic.rest = async ({ patience, mayClose }) => {
    const deadline = performance.now() + patience;
    let echo = null;  // the one that is awaited, and what had been sent before it
    while (true) {
      if (!line && mayClose) return "";
      const isOutdated = !echo || echo.line !== line || echo.events !== traffic.sent.length;
      if (line && isOutdated) {
        echo = { number: echoesSent + 1, line, events: traffic.sent.length, again: 0 };
      }
      let trouble;
      if (!line) {
        trouble = "the app is not connected";
      } else if (lastEchoHeard < echo.number) {
        trouble = `the app is still busy, after ${traffic.sent.slice(-3)}`;
        if (performance.now() > echo.again) {
          sendEcho();
          echo.again = performance.now() + ECHO_AGAIN_MS;
        }
      } else if (isStirred) {
        trouble = "the screen keeps changing";
      } else if (traffic.resting || unanswered > 0) {
        trouble = "the app does not take taps";
      } else {
        return "";
      }
      if (performance.now() > deadline) return trouble;
      if (isStirred) {
        isStirred = false;
        await frame();
        await frame();
      } else {
        await pause();
      }
    }
  };

  traffic.holdMessages = () => { unsent = []; };

  traffic.sendMessagesAt = (instant) => {
    setTimeout(() => {
      unsent.forEach((send) => send());
      unsent = null;
    }, instant - Date.now());
  };

  // However late the second tap comes, the app must take it as coming `gap` ms after the first.
  // So a "rested" that arrives later than that is held back, and an earlier one is let through.
  traffic.beginDoubleTap = (gap) => {
    doubleTap = { gap, due: Infinity, held: [], askedBefore: traffic.asked };
  };

  traffic.secondTapIsDue = async ({ patience }) => {
    const deadline = performance.now() + patience;
    const isDrawn = () => traffic.asked > doubleTap.askedBefore && unanswered <= 0;
    while (!isDrawn() || performance.now() < doubleTap.due) {
      if (performance.now() > deadline) return "the first tap changed nothing";
      await pause();
    }
    await frame();
    return "";
  };

  traffic.endDoubleTap = async () => {
    await frame();
    const { held } = doubleTap;
    doubleTap = null;
    for (const data of held) line.dispatchEvent(new MessageEvent("message", { data }));
  };
}
