// What `shrunk` in exchange/pictures.py does with Pillow, which has no build for a browser.

const LARGEST_CANVAS = 4096;  // pixels a side, on iOS

// Gives the picture, upright. Decoded whole, 200 megapixels take a gigabyte, so a JPEG is decoded
// at the size `reduced` if there is one. Safari has no way to ask for that.
async function decoded(bytes, reduced) {
  if (!reduced || !globalThis.ImageDecoder) return createImageBitmap(new Blob([bytes]));
  const [desiredWidth, desiredHeight] = reduced;
  const decoder = new ImageDecoder({ data: bytes, type: "image/jpeg", desiredWidth, desiredHeight });
  try {
    const { image } = await decoder.decode();
    return await createImageBitmap(image).finally(() => image.close());
  } finally {
    decoder.close();
  }
}

// Gives a square of a picture, on white, at the size `side`. Firefox has no setting for smoothing,
// and skips pixels when it more than halves a picture. So it is halved again and again.
function square(picture, left, top, cut, side) {
  let size = side;
  while (size * 2 < cut && size * 2 <= LARGEST_CANVAS) size *= 2;
  const canvas = new OffscreenCanvas(size, size), pen = canvas.getContext("2d");
  pen.fillStyle = "white";
  pen.fillRect(0, 0, size, size);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, left, top, cut, cut, 0, 0, size, size);
  return size === side ? canvas : square(canvas, 0, 0, size, side);
}

// Gives [the width that was decoded, the height, the JPEG], or nothing if it cannot be decoded.
export async function shrink(bytes, side, quality, reduced) {
  try {
    const whole = await decoded(bytes, reduced);
    const { width, height } = whole, cut = Math.min(width, height);
    const canvas = square(whole, (width - cut) / 2, (height - cut) / 2, cut, side);
    whole.close();
    const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: quality / 100 });
    return [width, height, new Uint8Array(await jpeg.arrayBuffer())];
  } catch {
    return undefined;
  }
}
