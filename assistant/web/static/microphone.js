// One turn at the microphone. The recording goes to our server alone, which finds its end.

import * as api from "./api.js";
import { pause, setup } from "./common.js";
import * as voice from "./voice.js";

const SLICE_MS = 150; // each makes the server decode the whole recording
const LIMIT_MS = 30_000;
const REASONS = { NotAllowedError: "microphone-refused", NotReadableError: "microphone-busy" };

let turn = null;

export function stop({ wants_words }) {
  if (!turn) return;
  turn.wantsWords = wants_words;
  turn.close();
}

/** What was heard, or null if it is no longer wanted. A failure's message is fit to be spoken. */
export async function listen() {
  const own = (turn = { wantsWords: true, isOver: false, close: () => (own.isOver = true) });
  const prepared = api.prepareToHear().then(() => null, (error) => error);
  const stream = await opened();
  const [track] = stream.getAudioTracks();
  const recorder = new MediaRecorder(stream); // Opus in WebM, or on Safari AAC in MP4
  const slices = [];
  const stopped = new Promise((resolve) => (recorder.onstop = resolve));
  const wasOver = own.isOver;
  let isUnplugged = false;
  own.close = () => {
    own.isOver = true;
    if (recorder.state !== "inactive") recorder.stop();
    track.stop();
  };
  track.onended = () => {
    isUnplugged = true;
    own.close();
  };
  recorder.ondataavailable = ({ data }) => slices.push(data);
  recorder.start(SLICE_MS);
  const limit = setTimeout(own.close, wasOver ? 0 : LIMIT_MS);
  voice.tone(...setup.listening_tone);
  try {
    if (await prepared) throw await prepared;
    for (let sent = 0; !own.isOver; ) {
      if (sent === slices.length) {
        await pause(10);
        continue;
      }
      sent = slices.length;
      const hearing = await api.hear(new Blob(slices), true);
      if (hearing) return own.wantsWords ? hearing : null;
    }
    await stopped;
    if (isUnplugged) throw new Error(setup.phrases["microphone-stopped"]);
    return own.wantsWords ? await api.hear(new Blob(slices), false) : null;
  } finally {
    clearTimeout(limit);
    own.close();
  }
}

async function opened() {
  try {
    // "all" asks it to cancel a screen reader's voice too, where the browser can.
    return await navigator.mediaDevices.getUserMedia({ audio: { echoCancellation: "all" } });
  } catch (error) {
    throw new Error(setup.phrases[REASONS[error.name] ?? "no-microphone"]);
  }
}
