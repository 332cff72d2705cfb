// Paints a game's picture from the shapes of ui/poster/shapes.py, and shares or downloads it.
// `cover` and `downloadFile` are index.html's.
//
// Flutter's own capture cannot be used: in Chrome it comes out at the size of the window. The
// browser also has fonts for emoji and for every script, and says when a font or a photo is ready.

(() => {
  const FONT_FILES = {
    plain: "roboto.woff2",
    bold: "roboto-bold.woff2",
    caps: "roboto-bold.woff2",
    display: "roboto-slab-bold.otf",
    art: "game-icons.ttf",
  };
  const MIDDLE_TO_BASELINE = 0.34;  // of a line of text, as a share of its size
  const weightOf = (face) => (face === "plain" || face === "art" ? "400" : "700");

  async function loadFont([face, file]) {
    const source = `url(assets/fonts/${file})`;
    const font = new FontFace(`picture-${face}`, source, { weight: weightOf(face) });
    document.fonts.add(await font.load());
  }

  function outline(pen, x, y, width, height, radius) {
    pen.beginPath();
    const curve = Math.min(radius, width / 2, height / 2);
    pen.moveTo(x + curve, y);
    pen.arcTo(x + width, y, x + width, y + height, curve);
    pen.arcTo(x + width, y + height, x, y + height, curve);
    pen.arcTo(x, y + height, x, y, curve);
    pen.arcTo(x, y, x + width, y, curve);
  }

  const PAINTERS = {
    Box(pen, { x, y, width, height, colour, radius, fades_to }) {
      pen.fillStyle = colour;
      if (fades_to) {
        const fade = pen.createLinearGradient(x, y, x + width, y + height);
        fade.addColorStop(0, colour);
        fade.addColorStop(1, fades_to);
        pen.fillStyle = fade;
      }
      outline(pen, x, y, width, height, radius);
      pen.fill();
    },
    Words(pen, { text, x, y, width, size, colour, face, align, opacity }) {
      pen.font = `${weightOf(face)} ${size}px picture-${face}, sans-serif`;
      pen.letterSpacing = face === "caps" ? "1.2px" : "0px";
      pen.textAlign = align;
      pen.fillStyle = colour;
      pen.globalAlpha = opacity;
      pen.textBaseline = face === "art" ? "middle" : "alphabetic";
      pen.fillText(text, x, face === "art" ? y : y + size * MIDDLE_TO_BASELINE, width);
    },
    async Photo(pen, { x, y, size, radius, jpeg }) {
      const photo = new Image();
      photo.src = `data:image/jpeg;base64,${jpeg}`;
      await photo.decode();
      outline(pen, x, y, size, size, radius);
      pen.clip();
      pen.imageSmoothingQuality = "high";
      pen.drawImage(photo, x, y, size, size);
    },
    Stroke(pen, { points, colour, width }) {
      pen.strokeStyle = colour;
      pen.lineWidth = width;
      pen.lineJoin = pen.lineCap = "round";
      pen.beginPath();
      for (const [x, y] of points) pen.lineTo(x, y);
      pen.stroke();
    },
  };

  async function paint({ width, height, ratio, shapes }) {
    await Promise.all(Object.entries(FONT_FILES).map(loadFont));
    const canvas = document.createElement("canvas");
    canvas.width = width * ratio;
    canvas.height = height * ratio;
    const pen = canvas.getContext("2d");
    pen.scale(ratio, ratio);
    for (const shape of shapes) {
      pen.save();
      await PAINTERS[shape.kind](pen, shape);
      pen.restore();
    }
    return new Promise((done) => canvas.toBlob(done, "image/png"));
  }

  // A browser shares only just after a tap, and the picture may have taken too long to come.
  function share(file, isSecondTry) {
    navigator.share({ files: [file] }).catch((error) => {
      if (error.name === "AbortError") return;  // the player thought better of it
      if (error.name !== "NotAllowedError" || isSecondTry) return downloadFile(file, file.name);
      cover.say("Your picture is ready", file.name, "Share it", () => {
        cover.lift();
        share(file, true);
      });
    });
  }

  window.postPicture = async (shapes, name) => {
    let png;
    try {
      png = await paint(await new Response(shapes).json());
    } catch (error) {
      const advice = "Please ask for it again.";
      cover.say("The picture was not made", advice, "OK", cover.lift, error.message);
      return;
    }
    const file = new File([png], name, { type: "image/png" });
    if (navigator.canShare?.({ files: [file] })) share(file, false);
    else downloadFile(file, name);
  };
})();

// On plain http there is no `navigator.clipboard`, with which Flutter copies the picture's words.
navigator.clipboard ??= {
  async writeText(text) {
    const field = document.createElement("textarea");
    field.value = text;
    field.readOnly = true;  // or a phone would show its keyboard
    field.style.cssText = "position: fixed; top: 0; opacity: 0";
    document.body.appendChild(field);
    field.select();
    const isCopied = document.execCommand("copy");
    field.remove();
    if (!isCopied) throw new Error("The browser would not copy.");
  },
  readText: () => Promise.reject(new Error("A page on plain http cannot paste.")),
};
