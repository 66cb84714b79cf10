// The rear camera, and pictures scaled to what a task needs.

const SIDES_PX = { read: 2560, scan: 1600, describe: 1280, continuous: 960, colour: 480, light: 480 };
const STALLED_AFTER_MS = 2_000;

const video = document.getElementById("view");
let track = null;

export const isLive = () => track?.readyState === "live";
export const hasTorch = () => Boolean(track?.getCapabilities?.().torch);
export const setTorch = (torch) => track.applyConstraints({ advanced: [{ torch }] });

/** False where there is no live camera, or no permission for it. */
export async function open() {
  try {
    const wanted = { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1920 } };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
    video.hidden = false;
    await video.play();
    [track] = video.srcObject.getVideoTracks();
    return true;
  } catch {
    video.hidden = true;
    return false;
  }
}

/** A new frame. A camera that has stopped still shows its last one, which must not be described. */
export async function frame(task) {
  if (!isLive()) await open();
  video.play().catch(() => {}); // a phone pauses it when the page is left
  const before = video.currentTime;
  for (let waitedMs = 0; !isLive() || track.muted || video.currentTime === before; waitedMs += 15) {
    if (waitedMs > STALLED_AFTER_MS) throw new Error("The camera has stopped. Reload this page.");
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  return scaled(video, video.videoWidth, video.videoHeight, task);
}

/** A PDF, or a format that this browser cannot open, goes to the server as it is. */
export async function photo(file, task) {
  const bitmap = file.type === "image/jpeg" && (await createImageBitmap(file).catch(() => null));
  return bitmap ? scaled(bitmap, bitmap.width, bitmap.height, task) : file;
}

function scaled(source, width, height, task) {
  const factor = Math.min(1, (SIDES_PX[task] ?? SIDES_PX.describe) / Math.max(width, height));
  const canvas = document.createElement("canvas");
  canvas.width = Math.round(width * factor);
  canvas.height = Math.round(height * factor);
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
}
