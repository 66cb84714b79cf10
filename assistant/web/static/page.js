// What each control does.

import * as api from "./api.js";
import * as camera from "./camera.js";
import * as voice from "./voice.js";

const SEEKING_TASKS = ["read", "scan"];
const FRAME_EVERY_MS = 250;
const RETRY_EVERY_MS = 2_000;
const KEPT_PICTURE_MS = 120_000;
const KEPT_RESULTS = 10;

const byId = (id) => document.getElementById(id);
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
const isOn = (id) => byId(id).getAttribute("aria-pressed") === "true";

let work = null; // what is under way: its name, and the means to end it
let lastAnswer = [];
let lastPicture = null;
let photoTask = "describe";
let recovery = null;
let wakeLock = null;

function list(words, printed) {
  const item = element("li", words);
  if (printed) {
    item.append(element("details", ""));
    item.lastChild.append(element("summary", "Text as printed"), printed);
  }
  byId("results").prepend(item);
  byId("results").children[KEPT_RESULTS]?.remove();
}

function tell(sentence) {
  if (byId("results").firstChild?.textContent !== sentence) list(sentence);
  voice.say(sentence);
}

function remember(sentences, result) {
  lastAnswer = sentences;
  list(result.spoken, result.text);
}

/** For questions about it. An old one would be taken for what is in view now. */
function keep(picture) {
  lastPicture = picture;
  setTimeout(() => lastPicture === picture && (lastPicture = null), KEPT_PICTURE_MS);
}

function end() {
  work?.controller.abort();
  work = null;
  voice.hush();
}

/** One thing at a time. More presses while it is being worked on give one answer. */
async function begin(name, steps) {
  if (work?.name === name) return;
  end();
  const mine = (work = { name, controller: new AbortController() });
  const { signal } = mine.controller;
  try {
    await steps(signal);
  } catch (error) {
    mine.name = null; // so that another press is answered while we wait for the server
    if (!signal.aborted) await report(error);
  }
  if (work !== mine) return;
  work = null;
  await voice.finished();
  if (!work && isOn("continuous")) begin("continuous", (next) => watch("continuous", next));
}

async function report(error) {
  if (error.status === 0) {
    tell(api.LOST);
    await (recovery ??= recover());
    return;
  }
  tell(error.message);
  if (error.status === 401) showPairing(true);
  if (error.status === 503) await voice.pause(RETRY_EVERY_MS);
  else setContinuous(false);
}

async function recover() {
  do await voice.pause(RETRY_EVERY_MS);
  while (!(await api.isReachable()));
  recovery = null;
  tell("The connection is back.");
}

async function answer(task, picture, signal) {
  const sentences = [];
  if (/^(describe|read)/.test(task)) keep(picture);
  for await (const item of api.streamTask(task, picture, signal)) {
    if (item.sentence) {
      sentences.push(item.sentence);
      voice.say(item.sentence);
    } else remember(sentences, item);
  }
}

/** The server's policy decides what is said. We only carry its state from frame to frame. */
async function watch(kind, signal) {
  for (let state = ""; ; ) {
    const form = new FormData();
    const picture = await camera.frame(kind);
    form.set("image", picture, "frame.jpg");
    form.set("watch", kind);
    form.set("now_s", performance.now() / 1000);
    form.set("state", state);
    const seen = await api.postForJson("/v1/live", form, signal);
    seen.sentences.forEach(voice.say);
    if (seen.result) {
      remember(seen.sentences, seen.result);
      keep(picture);
    }
    if (seen.done) return;
    state = seen.state;
    await Promise.all([voice.finished(), voice.pause(FRAME_EVERY_MS, signal)]);
  }
}

function request(task) {
  if (byId("view").hidden) {
    pickPhoto(task, true);
  } else if (SEEKING_TASKS.includes(task)) {
    begin(task, (signal) => watch(task, signal));
  } else {
    begin(task, async (signal) => answer(task, await camera.frame(task), signal));
  }
}

function pickPhoto(task, take) {
  photoTask = task;
  if (take) byId("file").setAttribute("capture", "environment");
  else byId("file").removeAttribute("capture");
  byId("file").click();
}

function setContinuous(on) {
  byId("continuous").setAttribute("aria-pressed", on);
  if (on) keepAwake();
  else wakeLock?.release();
}

async function keepAwake() {
  wakeLock = await navigator.wakeLock?.request("screen").catch(() => null);
}

function showPairing(shown) {
  byId("pairing").hidden = !shown;
  byId("controls").hidden = shown;
  document.querySelector(shown ? "#code" : ".huge").focus();
}

async function start() {
  showPairing(false);
  const isLive = camera.isLive() || (await camera.open());
  byId("continuous").hidden = !isLive;
  byId("torch").hidden = !camera.hasTorch();
  tell(isLive ? "Ready." : "Ready. There is no live camera, so each button takes a photo.");
}

async function pair(code) {
  try {
    await api.pair(code);
    await start();
  } catch (error) {
    showPairing(true);
    report(error);
  }
}

document.addEventListener("click", voice.wake, { capture: true });
for (const button of document.querySelectorAll("[data-task]")) {
  button.onclick = () => request(button.dataset.task);
}
byId("repeat").onclick = () => {
  end();
  begin("repeat", () => (lastAnswer[0] ? lastAnswer : ["Nothing has been said yet."]).forEach(voice.say));
};
byId("stop").onclick = () => {
  setContinuous(false);
  end();
};
byId("continuous").onclick = () => {
  setContinuous(!isOn("continuous"));
  if (isOn("continuous")) begin("continuous", (signal) => watch("continuous", signal));
  else end();
};
byId("torch").onclick = () => {
  const on = !isOn("torch");
  camera.setTorch(on).then(
    () => byId("torch").setAttribute("aria-pressed", on),
    () => tell("The torch does not work."),
  );
};
byId("choose").onclick = () => pickPhoto("describe", false);
byId("file").onchange = ({ target }) => {
  const [file] = target.files;
  target.value = "";
  if (!file) return;
  const task = file.type === "application/pdf" && photoTask === "describe" ? "read" : photoTask;
  end();
  begin("photo", async (signal) => answer(task, await camera.photo(file, task), signal));
};
byId("pairing").onsubmit = (event) => {
  event.preventDefault();
  pair(byId("code").value || " ");
};
byId("asking").onsubmit = (event) => {
  event.preventDefault();
  const question = byId("question").value;
  begin(`ask ${question}`, async (signal) => {
    if (!lastPicture && byId("view").hidden) throw new Error("Describe a photo first.");
    const form = new FormData(); // in the body, since a proxy may log a URL
    form.set("image", lastPicture ?? (await camera.frame("read")), "picture");
    form.set("question", question);
    await answer("ask", form, signal);
  });
};
byId("output").onchange = ({ target }) => {
  localStorage.setItem("output", target.value);
  voice.hush();
  voice.wake();
  voice.say("Results will be spoken like this.");
};
document.addEventListener("visibilitychange", () => {
  if (!document.hidden && isOn("continuous")) keepAwake(); // a lock ends when the page is left
});

document.querySelector("[value=voice]").checked ||= localStorage.getItem("output") === "voice";
const scannedCode = location.hash.slice(1);
history.replaceState(null, "", "/");
if (scannedCode) pair(scannedCode);
else if (document.body.dataset.needsPairing === "true" && !api.hasToken()) showPairing(true);
else start();
