// The page's driver of the conversation: events go to the server, and effects are carried out here.
// The page holds the state, so a step can be sent again, and to a server that has restarted.

import * as api from "./api.js";
import * as camera from "./camera.js";
import { pause, setup } from "./common.js";
import { kept } from "./keeping.js";
import * as microphone from "./microphone.js";
import * as pictures from "./pictures.js";
import * as screen from "./screen.js";
import * as voice from "./voice.js";

const FRAME_EVERY_MS = 250;
const RETRY_EVERY_MS = 1_500;
const AIM_HOLDS_MS = 10_000;
const GAVE_WAY = 409;

export const link = new EventTarget(); // it tells of "status" and "unpaired"
export let status = {};
let state = "";
let waiting = [];
let thumbnails = null;
let taken = null;
let aimed = null;
let cameraTrouble = null;
let job = null;
let shared = null; // the picture that every task gets alike, so that the server knows it again
let timer = null;
let isTaking = false;
let isWatching = false;
let isStepping = false;
let isLost = false;

export function post(...events) {
  waiting.push(...events);
  stepWhileNeeded();
}

export function press(command) {
  const isTalk = command.name === "listen";
  if (command.name === "stop" || isTalk) voice.hushAll(); // silence waits for no server
  if (!isTalk) microphone.stop({ wants_words: false });
  if (isLost && command.name !== "stop") screen.tell("lost");
  else if (command.name !== "stop") screen.showMessage("");
  if (isTalk && isLost) return; // or the microphone would open whenever the server came back
  if (!isTalk) voice.tone(...setup.press_tone);
  // The view is taken now, since the camera may have moved by the time that the server replies.
  const takesView = command.name in setup.sides_px && camera.hasOpened();
  aimed = takesView ? { frame: camera.view().then(pictures.copied, () => null), ms: Date.now() } : null;
  post({ type: "Pressed", command });
}

async function stepWhileNeeded() {
  if (isStepping) return;
  isStepping = true;
  clearTimeout(timer);
  try {
    do await step();
    while (waiting.length || thumbnails || isLost);
    if (status.next_step_s) timer = setTimeout(stepWhileNeeded, 1000 * status.next_step_s);
  } catch (error) {
    if (error.status === 401) link.dispatchEvent(new Event("unpaired"));
    else screen.tell("reload");
  } finally {
    isStepping = false;
  }
}

async function step() {
  const events = waiting.slice();
  const seen = thumbnails && !isTaking && !isLost ? { ...thumbnails, taken } : null;
  const words_per_minute = Number(localStorage.getItem("pace")) || null;
  const now_s = Date.now() / 1000; // the page's own clock stops while the phone sleeps
  thumbnails = null;
  let reply;
  try {
    reply = await api.converse({ now_s, state, events, thumbnails: seen, words_per_minute });
  } catch (error) {
    if (!error.isPassing || error.status === 401) throw error;
    if (!isLost) screen.tell("lost");
    isLost = true;
    await pause(RETRY_EVERY_MS);
    return;
  }
  if (isLost) screen.tell("back", false);
  isLost = false;
  waiting = waiting.slice(events.length);
  ({ state, status } = reply);
  voice.setPace(status.words_per_minute);
  screen.update(reply.changed, status);
  for (const effect of reply.effects) EFFECTS[effect.type](effect);
  pictures.keepOnly([...status.pictures, ...waiting.map((event) => event.picture)]);
  link.dispatchEvent(new Event("status"));
  if (!waiting.some(({ type }) => type === "Pressed")) aimed = null;
  watch();
}

const EFFECTS = {
  async Say(say) {
    if (say.rank !== "failure" && waiting.some(({ command }) => command?.name === "stop")) return;
    screen.showSaying(say);
    if (!(await voice.say(say.spoken, say.upcoming))) return;
    screen.unmark();
    post({ type: "Spoken", turn: say.turn });
  },
  Hush: voice.hush,
  Tone: ({ pitch_hz, length_s }) => voice.tone(pitch_hz, length_s),
  Run: run,
  Listen: ({ number }) =>
    microphone.listen().then(
      (hearing) => hearing && post({ type: "Heard", number, hearing }),
      ({ message }) => post({ type: "Heard", number, failure: message }),
    ),
  StopListening: microphone.stop,
  Keep: async (keep) => post(await kept(keep)),
  Cancel: () => job.abort(),
  SetPace: ({ words_per_minute }) => localStorage.setItem("pace", words_per_minute),
  SetMode() {}, // a page that opens must not start to talk
};

async function run({ job: number, command, picture, is_new, is_ambient, is_shared }) {
  const { signal } = (job = new AbortController());
  let has_picture = !is_new;
  try {
    if (is_new) await take(picture, is_ambient);
    has_picture = true;
    signal.throwIfAborted();
    if (is_shared) shared = picture;
    const sides = picture === shared ? Object.values(setup.sides_px) : [setup.sides_px[command.name]];
    const file = await pictures.sized(picture, Math.max(...sides));
    for await (const finding of api.findings(command, file, is_ambient, signal)) {
      post({ type: "Found", job: number, finding });
    }
  } catch (error) {
    if (signal.aborted) return;
    const { message, isPassing: is_passing = false } = error;
    if (error.status === GAVE_WAY) post({ type: "Preempted", job: number });
    else post({ type: "Failed", job: number, message, is_passing, has_picture });
  }
}

async function take(name, isAmbient) {
  const early = !isAmbient && aimed && Date.now() - aimed.ms < AIM_HOLDS_MS && aimed.frame;
  isTaking = true;
  try {
    const frame = (await early) || pictures.copied(await view());
    pictures.hold(name, frame);
    taken = pictures.thumbnail(frame);
  } finally {
    isTaking = false;
  }
}

/** The conversation is told when the camera fails, and when it is back. */
async function view() {
  let message = null;
  try {
    return await camera.view();
  } catch (error) {
    ({ message } = error);
    throw error;
  } finally {
    if (message !== cameraTrouble) post({ type: "Trouble", part: "camera", message });
    cameraTrouble = message;
  }
}

async function watch() {
  if (isWatching || !camera.hasOpened()) return;
  isWatching = true;
  for (let before = null; status.wants_frames || cameraTrouble; await pause(FRAME_EVERY_MS)) {
    const now = await view().then(pictures.thumbnail, () => null);
    if (now) {
      thumbnails = { now, before };
      post();
    }
    before = now;
  }
  isWatching = false;
}
