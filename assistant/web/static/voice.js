// Sentences go to the screen reader or to the app's voice, one at a time. Tones go to both.

import * as api from "./api.js";
import { byId, element, pause, setup } from "./common.js";

// A page cannot tell when a screen reader has finished, so it goes by the pace that was set.
const READER_CHARACTERS_A_WORD = 6;
const READER_LEAST_MS = 500;
const RETRY_EVERY_MS = 1_000;
const WAKING_MS = 300;
const PHRASES_FOR_AN_OUTAGE = ["lost", "back"];

const sound = new AudioContext();
const phrases = new Map();
let upcoming = {};
let wordsPerMinute = 175;
let turns = new AbortController(); // the conversation's
let asides = new AbortController(); // the page's own
let speaking = Promise.resolve();

const usesVoice = () => localStorage.getItem("output") === "voice";

export function setPace(pace) {
  wordsPerMinute = pace;
}

/** Call on every tap: a phone allows sound only after one. */
export function wake() {
  sound.resume();
  if (usesVoice()) PHRASES_FOR_AN_OUTAGE.forEach(phraseAudio); // while they can still be fetched
}

/** True once it has been said to its end, and false if it was hushed. */
export async function say(sentence, next) {
  const { signal } = turns;
  let audio = null;
  if (usesVoice()) {
    const isReady = upcoming.text === sentence.text && upcoming.pace === wordsPerMinute;
    audio = (isReady && (await upcoming.audio)) || (await synthesized(sentence, signal));
    if (next && !signal.aborted) {
      upcoming = { text: next.text, pace: wordsPerMinute, audio: synthesized(next, signal) };
    }
  }
  await inTurn(sentence, audio, signal);
  return !signal.aborted;
}

export async function sayPhrase(name) {
  const { signal } = asides;
  const audio = usesVoice() ? await phraseAudio(name) : null;
  await inTurn({ text: setup.phrases[name] }, audio, signal);
}

export function hush() {
  turns.abort();
  turns = new AbortController();
}

export function hushAll() {
  hush();
  asides.abort();
  asides = new AbortController();
  byId("announcer").replaceChildren();
}

export function tone(pitchHz, lengthS) {
  if (sound.state !== "running") return;
  const now = sound.currentTime;
  const wave = new OscillatorNode(sound, { frequency: pitchHz });
  const envelope = new GainNode(sound, { gain: 0 });
  envelope.gain.setValueCurveAtTime([0, 0.4, 0.4, 0], now, lengthS);
  wave.connect(envelope).connect(sound.destination);
  wave.start(now);
  wave.stop(now + lengthS);
}

function inTurn(sentence, audio, signal) {
  speaking = speaking.then(() => {
    if (signal.aborted) return null;
    return audio ? play(sentence.text, audio, signal) : announce(sentence, signal);
  });
  return speaking;
}

// A new element each time, because the same text in the same one is not announced again.
function announce({ text, parts = [] }, signal) {
  const paragraph = element("p", parts.length ? "" : text);
  for (const part of parts) {
    paragraph.append(Object.assign(element("span", part.text), { lang: part.language ?? "en" }));
  }
  byId("announcer").replaceChildren(paragraph);
  const words = text.length / READER_CHARACTERS_A_WORD;
  return pause(Math.max(READER_LEAST_MS, (60_000 * words) / wordsPerMinute), signal);
}

async function play(text, buffer, signal) {
  if (sound.state !== "running") await awake(text, signal);
  if (signal.aborted) return;
  const source = new AudioBufferSourceNode(sound, { buffer });
  source.connect(sound.destination);
  source.start();
  signal.addEventListener("abort", () => source.stop(), { once: true });
  await pause(1000 * buffer.duration, signal);
}

/** Where the browser wants a tap first, the sentence is kept for then. */
async function awake(text, signal) {
  await Promise.race([sound.resume(), pause(WAKING_MS)]);
  if (sound.state === "running") return;
  byId("tap").hidden = false;
  byId("announcer").replaceChildren(element("p", `${text} ${byId("tap").textContent}`));
  while (sound.state !== "running" && !signal.aborted) await pause(50);
  byId("tap").hidden = true;
}

/** It waits out a lost connection, so that no sentence is skipped. */
async function synthesized(sentence, signal) {
  while (!signal.aborted) {
    try {
      return await sound.decodeAudioData(await api.speech(sentence, wordsPerMinute, signal));
    } catch (error) {
      if (![0, 401].includes(error.status)) break;
      await pause(RETRY_EVERY_MS, signal);
    }
  }
  return null;
}

function phraseAudio(name) {
  if (!phrases.has(name)) {
    const audio = api.phrase(name).then((wav) => sound.decodeAudioData(wav));
    phrases.set(name, audio.catch(() => void phrases.delete(name)));
  }
  return phrases.get(name);
}
