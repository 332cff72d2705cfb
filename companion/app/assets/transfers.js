// Sends and fetches the served page's files by plain requests. ui/transfers.py says why.
// `cover`, `saveFile` and `downloadFile` are index.html's, and `connection` is connection.js's.
//
// A picked file is kept here until the server says that the app has collected it. A phone often
// loses its socket behind the camera with neither end told, so the ticket may need a new one.

(() => {
  const PAUSE = 250, SLOW = 1000, STALLED = 20000, ASKINGS = 16, SOCKETS = 3;
  const WAITING = 200, ARRIVED = 201, COLLECTED = 204;
  const pause = (time) => new Promise((wake) => setTimeout(wake, time));

  // Gives the server's answer, trying for as long as the network is away.
  async function request(method, ticket, body, onProgress = () => {}) {
    for (;;) {
      const asking = new XMLHttpRequest();
      let stalled;
      const moved = (event) => {
        clearTimeout(stalled);
        stalled = setTimeout(() => asking.abort(), STALLED);
        if (event?.total) onProgress(event.loaded / event.total);
      };
      asking.open(method, `/transfers/${ticket}`);
      asking.responseType = "blob";
      (body ? asking.upload : asking).onprogress = moved;
      moved();
      await new Promise((done) => {
        asking.onloadend = done;
        asking.send(body);
      });
      clearTimeout(stalled);
      if (asking.status) return asking;
      await body?.slice(0, 1).arrayBuffer();  // throws if it is the file that has gone
      await pause(SLOW);
    }
  }

  // Covers the app while `work` lasts, unless it is over at once.
  async function showing(words, work) {
    let isSlow = false;
    const show = (done) => isSlow && connection.isReady() && cover.progress(words, done);
    const timer = setTimeout(() => {
      isSlow = true;
      show(0);
    }, SLOW);
    try {
      return await work(show);
    } finally {
      clearTimeout(timer);
      await connection.ready();  // or its own notice would come and go over ours
      cover.lift();
    }
  }

  // Gives whether the app has collected the file.
  async function deliver(file, giveToFlet, show) {
    const ticket = [...crypto.getRandomValues(new Uint8Array(16))]
      .map((byte) => byte.toString(16).padStart(2, "0")).join("");
    if ((await request("PUT", ticket, file, show)).status !== ARRIVED) return false;
    await connection.ready();
    let message;
    connection.onSend = (data) => {
      if (new TextDecoder().decode(data).includes(ticket)) message = data.slice(0);
    };
    giveToFlet(ticket);
    try {
      for (let socket = 0; socket < SOCKETS; socket++) {
        if (socket > 0) {
          await connection.renew();
          if (message) connection.send(message);
        }
        for (let asked = 0; asked < ASKINGS; asked++) {
          await pause(PAUSE);
          const { status } = await request("HEAD", ticket);
          if (status !== WAITING) return status === COLLECTED;
          show(1);
        }
      }
      return false;
    } finally {
      connection.onSend = () => {};
    }
  }

  window.sendFile = async (file, giveToFlet) => {
    const sending = (show) => deliver(file, giveToFlet, show);
    if (await showing(`Sending ${file.name}…`, sending).catch(() => false)) return;
    if (!window.cameraWasUsed) {
      cover.say("The file did not arrive", `Please choose ${file.name} again.`, "OK", cover.lift);
      return;
    }
    // The camera keeps no copy.
    const advice = "Save it on this device, then give it with Choose a photo.";
    cover.say("The photo did not arrive", advice, "Save the photo", () => {
      downloadFile(file, file.name);
      cover.lift();
    });
  };

  window.fetchFile = async (ticket, name) => {
    const fetching = (show) => request("GET", ticket, undefined, show);
    const { status, response } = await showing(`Fetching ${name}…`, fetching);
    if (status !== WAITING) {
      cover.say("The file was not saved", `Please ask for ${name} again.`, "OK", cover.lift);
      return;
    }
    saveFile(response, name);
    request("DELETE", ticket);
  };
})();
