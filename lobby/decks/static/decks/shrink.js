// Makes a photo smaller before it is sent. The site would scale it anyway, and a phone's signal is poor.
const WORTH_IT_FROM = 500_000; // bytes

// A browser that resists fingerprinting answers with noise when a canvas is read.
function canReadCanvas() {
  const pen = document.createElement("canvas").getContext("2d");
  pen.fillStyle = "#808080";
  pen.fillRect(0, 0, 4, 1);
  return pen
    .getImageData(0, 0, 4, 1)
    .data.every((level, at) => at % 4 === 3 || Math.abs(level - 128) < 4);
}

// Gives back the file itself if this browser cannot do better.
export async function shrink(file, longestSide) {
  if (file.size < WORTH_IT_FROM || !/^image\/(jpeg|hei[cf])$/.test(file.type)) return file;
  try {
    if (!canReadCanvas()) return file;
    const photo = await createImageBitmap(file); // upright, as its camera meant it
    const scale = Math.min(1, longestSide / Math.max(photo.width, photo.height));
    const canvas = document.createElement("canvas");
    canvas.width = Math.max(1, Math.round(photo.width * scale));
    canvas.height = Math.max(1, Math.round(photo.height * scale));
    const pen = canvas.getContext("2d");
    pen.imageSmoothingQuality = "high";
    pen.drawImage(photo, 0, 0, canvas.width, canvas.height);
    photo.close();
    const smaller = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.88));
    canvas.width = 0; // Safari keeps a canvas's memory otherwise
    return smaller && smaller.size < file.size ? smaller : file;
  } catch {
    return file;
  }
}
