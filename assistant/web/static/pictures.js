// The pictures that the conversation still needs. They stay on the phone, in memory.

import { setup } from "./common.js";

const THUMBNAIL_SIDE_PX = 480;

const held = new Map(); // each a file, or a frame as a canvas or a JPEG

export function hold(name, picture) {
  held.set(name, picture);
}

export const copied = (video) => drawn(video, Infinity);

export function keepOnly(names) {
  for (const name of held.keys()) if (!names.includes(name)) held.delete(name);
  // A whole frame takes 20 MB, so all but the newest are packed.
  const frames = [...held].filter(([, picture]) => picture instanceof HTMLCanvasElement);
  for (const [name, canvas] of frames.slice(0, -1)) held.set(name, jpeg(canvas));
}

/** With no more pixels than its task needs. A PDF, or a rarer format, goes as it is. */
export async function sized(name, sidePx) {
  let picture = await held.get(name);
  if (picture instanceof HTMLCanvasElement) return jpeg(drawn(picture, sidePx));
  if (picture.type === "image/jpeg") {
    const bitmap = await createImageBitmap(picture).catch(() => null);
    if (bitmap && shrinkage(bitmap, sidePx) < 1) picture = await jpeg(drawn(bitmap, sidePx));
    bitmap?.close();
  }
  if (picture.size > setup.max_bytes) throw new Error(setup.phrases["too-large"]);
  // A file that has gone since it was chosen would look like a lost connection.
  const bytes = await picture.arrayBuffer().catch(() => null);
  if (!bytes) throw new Error(setup.phrases.unreadable);
  return new Blob([bytes]);
}

/** In base 64. */
export const thumbnail = (video) =>
  drawn(video, THUMBNAIL_SIDE_PX).toDataURL("image/jpeg", 0.85).split(",")[1];

const sizeOf = (source) => [source.videoWidth ?? source.width, source.videoHeight ?? source.height];

/** By area, as of a 4 by 3 picture, or a long receipt would lose the width that its print needs. */
function shrinkage(source, sidePx) {
  const [width, height] = sizeOf(source);
  return Math.min(1, sidePx * Math.sqrt(0.75 / (width * height)));
}

function drawn(source, sidePx) {
  const canvas = document.createElement("canvas");
  const factor = shrinkage(source, sidePx);
  [canvas.width, canvas.height] = sizeOf(source).map((px) => Math.max(1, Math.round(px * factor)));
  const context = canvas.getContext("2d");
  context.imageSmoothingQuality = "high";
  context.drawImage(source, 0, 0, canvas.width, canvas.height);
  return canvas;
}

const jpeg = (canvas) => new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
