// The rear camera.

import { byId, pause, setup } from "./common.js";

const STALLED_AFTER_MS = 2_000;
const REASONS = { NotAllowedError: "camera-refused", NotReadableError: "camera-busy" };

const video = byId("view");
let track = null;

export const hasOpened = () => Boolean(track);
export const hasTorch = () => Boolean(track?.getCapabilities?.().torch);
export const setTorch = (torch) => track.applyConstraints({ advanced: [{ torch }] });
const isLive = () => track?.readyState === "live";

/** Why there is no live view, or nothing if there is one. */
export async function open() {
  if (isLive()) return "";
  try {
    const wanted = { facingMode: "environment", width: { ideal: 2560 }, height: { ideal: 1920 } };
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
    byId("finder").hidden = false;
    await video.play();
    [track] = video.srcObject.getVideoTracks();
    return "";
  } catch (error) {
    byId("finder").hidden = !track;
    return setup.phrases[REASONS[error.name] ?? "no-camera"];
  }
}

/** Once it has a new frame. A camera that has stopped still shows its last, which may be gone. */
export async function view() {
  await open();
  video.play().catch(() => {}); // a phone pauses it when the page is left
  const before = video.currentTime;
  for (let waitedMs = 0; !isLive() || track.muted || video.currentTime === before; waitedMs += 15) {
    if (waitedMs > STALLED_AFTER_MS) throw new Error(setup.phrases["camera-stopped"]);
    await pause(15);
  }
  return video;
}
