// Pairing, and the events that each control sends.

import * as api from "./api.js";
import * as camera from "./camera.js";
import { byId, pause, setup } from "./common.js";
import * as driver from "./driver.js";
import * as pictures from "./pictures.js";
import * as screen from "./screen.js";
import * as voice from "./voice.js";

const CAMERA_WAIT_MS = 3_000;
const PAIRING_FAULTS = { 401: "wrong-code", 429: "too-many-codes" };

const isOn = (id) => byId(id).getAttribute("aria-pressed") === "true";

let awaitedPhoto = null;
let photoCount = 0;
let wakeLock = null;

function act(action, given = {}) {
  const preset = setup.commands[action];
  const command = { ...preset, arguments: { ...preset.arguments, ...given } };
  const picture = setup.pictures[action];
  const needsView = picture === "view" || (picture === "chosen" && !driver.status.has_photo);
  if (needsView && !camera.hasOpened()) pickPhoto(command, false);
  else driver.press(command);
}

function pickPhoto(command, is_chosen) {
  awaitedPhoto = { command, is_chosen };
  if (is_chosen) byId("file").removeAttribute("capture");
  else byId("file").setAttribute("capture", "environment");
  byId("file").click();
}

function usePhoto(file) {
  const picture = `photo ${++photoCount}`;
  const isDocument = file.type === "application/pdf" && awaitedPhoto.is_chosen;
  const command = isDocument ? setup.commands.read : awaitedPhoto.command;
  pictures.hold(picture, file);
  screen.showMessage("");
  driver.post({ type: "PhotoGiven", picture, command, is_chosen: awaitedPhoto.is_chosen });
}

/** A lock ends by itself when the page is left. */
function keepAwakeIfWatching() {
  if (driver.status.wants_frames && !document.hidden) {
    wakeLock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    wakeLock?.then((lock) => lock?.release());
    wakeLock = null;
  }
}

function showPairing(isShown) {
  byId("pairing").hidden = !isShown;
  byId("controls").hidden = isShown;
  byId("code").value = "";
  document.querySelector(isShown ? "#code" : ".huge").focus();
}

async function start() {
  const opening = camera.open();
  await Promise.race([opening, pause(CAMERA_WAIT_MS)]); // a press before then would take a photo
  showPairing(false);
  const without_camera = await opening;
  byId("continuous").hidden = byId("large").hidden = !camera.hasOpened();
  byId("torch").hidden = !camera.hasTorch();
  driver.post({ type: "Started", without_camera });
}

async function pair(code) {
  voice.hushAll();
  try {
    await api.pair(code || " ");
  } catch (error) {
    showPairing(true);
    screen.tell(PAIRING_FAULTS[error.status] ?? "pairing-failed");
    return;
  }
  await start();
}

/** The server is asked first: a token may have been revoked, and a good one needs no code. */
async function arrive() {
  const scannedCode = location.hash.slice(1);
  history.replaceState(null, "", "/");
  const isPaired = await api.converse({ now_s: 0 }).then(Boolean, ({ status }) => status !== 401);
  if (isPaired) await start();
  else if (scannedCode) await pair(scannedCode);
  else askToPair();
}

function askToPair() {
  if (!byId("pairing").hidden) return;
  showPairing(true);
  screen.tell("pair", false);
}

for (const button of document.querySelectorAll("[data-action]")) {
  button.onclick = () => act(button.dataset.action);
}
for (const form of document.querySelectorAll("[data-typed]")) {
  const field = form.querySelector("input");
  field.onfocus = () => field.select(); // so that the next one replaces the last
  field.oninput = () => driver.post({ type: "Typing" });
  form.onsubmit = (event) => {
    event.preventDefault();
    const words = field.value.toWellFormed?.() ?? field.value;
    if (document.activeElement === field) field.select();
    act(form.dataset.typed, { [field.name]: words });
  };
}
byId("continuous").onclick = () =>
  act("mode", { to: isOn("continuous") ? "on-demand" : "continuous" });
byId("torch").onclick = () => {
  const on = !isOn("torch");
  camera.setTorch(on).then(
    () => byId("torch").setAttribute("aria-pressed", on),
    () => screen.tell("no-torch"),
  );
};
byId("large").onclick = () => {
  byId("large").setAttribute("aria-pressed", !isOn("large"));
  localStorage.setItem("large", isOn("large"));
};
byId("choose").onclick = () => pickPhoto(setup.commands.describe, true);
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (file) usePhoto(file);
};
byId("pairing").onsubmit = (event) => {
  event.preventDefault();
  pair(byId("code").value);
};
byId("output").onchange = ({ target }) => {
  localStorage.setItem("output", target.value);
  voice.wake();
  screen.tell("output", false);
};
for (const gesture of ["click", "keydown"]) {
  document.addEventListener(gesture, voice.wake, { capture: true });
}
driver.link.addEventListener("unpaired", askToPair);
driver.link.addEventListener("status", keepAwakeIfWatching);
document.addEventListener("visibilitychange", keepAwakeIfWatching);
window.addEventListener("hashchange", arrive);

document.querySelector("[value=voice]").checked ||= localStorage.getItem("output") === "voice";
byId("large").setAttribute("aria-pressed", localStorage.getItem("large") === "true");
voice.wake();
arrive();
