// Sentences go to the screen reader or to the app's voice, never to both.

import { LOST, post } from "./api.js";

const READER_MS_A_WORD = 280; // a page cannot tell when a screen reader has finished
const KEPT_ANNOUNCEMENTS = 200;

const announcer = document.getElementById("announcer");
let sound = null;
let lostAudio = null;
let turn = new AbortController();
let fetching = Promise.resolve();
let speaking = Promise.resolve();

const usesVoice = () => localStorage.getItem("output") === "voice";

/** Call on every tap: a phone allows sound only after one. */
export function wake() {
  if (!usesVoice()) return;
  sound ??= new AudioContext();
  sound.resume();
  // Fetched while it still can be.
  if (!lostAudio) synthesize(LOST).then((audio) => (lostAudio = audio), () => {});
}

export function say(sentence) {
  const { signal } = turn;
  if (!usesVoice() || !sound) {
    announce(sentence);
    speaking = speaking.then(() => pause(READER_MS_A_WORD * sentence.split(" ").length, signal));
    return;
  }
  const ready = sentence === LOST && lostAudio;
  const audio = fetching.then(() => ready || synthesize(sentence, signal)).catch(() => null);
  fetching = audio;
  speaking = speaking.then(async () => {
    const buffer = await audio;
    if (signal.aborted) return;
    if (buffer && sound.state === "running") await play(buffer, signal);
    else announce(sentence); // better than silence
  });
}

export const finished = () => speaking;

export function hush() {
  turn.abort();
  turn = new AbortController();
  announcer.replaceChildren();
}

export function pause(ms, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) resolve();
    signal?.addEventListener("abort", resolve, { once: true });
    setTimeout(resolve, ms);
  });
}

// A new element each time, because the same text in the same one is not announced again.
function announce(sentence) {
  announcer.append(Object.assign(document.createElement("p"), { textContent: sentence }));
  if (announcer.childElementCount > KEPT_ANNOUNCEMENTS) announcer.firstElementChild.remove();
}

async function synthesize(text, signal) {
  const response = await post("/v1/speech", JSON.stringify({ text }), signal, "audio/wav");
  return sound.decodeAudioData(await response.arrayBuffer());
}

function play(buffer, signal) {
  const source = new AudioBufferSourceNode(sound, { buffer });
  source.connect(sound.destination);
  source.start();
  signal.addEventListener("abort", () => source.stop(), { once: true });
  return pause(1000 * buffer.duration, signal);
}
