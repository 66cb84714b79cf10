// Calls to the server, and the token that pairing earns.

import { setup } from "./common.js";

const SILENCE_LIMIT_MS = 6_000; // a task sends empty lines while it works
const SPEECH_LIMIT_MS = 20_000;
const SLOWEST_BYTES_A_MS = 100;
const UPLOAD_LIMIT_MS = 60_000;

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status; // 0 when the server was not reached
  }

  /** Another try may work: the server is away or busy, or the phone will be paired again. */
  get isPassing() {
    return [0, 401, 503].includes(this.status);
  }
}

export const converse = (step) => whole("/v1/conversation", step, "json", SILENCE_LIMIT_MS);

export const speech = (sentence, words_per_minute, signal) =>
  whole("/v1/speech", { ...sentence, words_per_minute }, "arrayBuffer", SPEECH_LIMIT_MS, signal);

export const prepareToHear = () => whole("/v1/ears", {}, "json", SILENCE_LIMIT_MS);

/** Null while a recording that is still growing has not reached the end of its speech. */
export async function hear(recording, isGrowing) {
  const call = new Call();
  const path = `/v1/hear?growing=${isGrowing}`;
  const response = await call.send(path, recording, recording.size, "*/*", SPEECH_LIMIT_MS);
  return call.within(SILENCE_LIMIT_MS, () => response.json());
}

export const phrase = (name) => whole(`/phrases/${name}.wav`, null, "arrayBuffer", SPEECH_LIMIT_MS);

export async function pair(code) {
  const { token } = await whole("/v1/pair", { code }, "json", SILENCE_LIMIT_MS);
  localStorage.setItem("token", token);
}

/** Each of a task's findings, as it comes. */
export async function* findings(command, picture, ambient, signal) {
  const form = new FormData(); // in the body, since a proxy may log a URL
  form.set("image", picture, "picture");
  for (const field of Object.entries({ ...command.arguments, ambient })) form.set(...field);
  const call = new Call(signal);
  const response = await call.send(`/v1/${command.name}`, form, picture.size, setup.findings_type);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", isWhole = false; ; ) {
    const { value, done } = await call.within(SILENCE_LIMIT_MS, () => reader.read());
    if (done && isWhole) return;
    if (done) throw lost();
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const item of lines.filter(Boolean).map((line) => JSON.parse(line))) {
      if (item.type === "Error") throw new Refusal(item.error, item.status);
      isWhole = item.type === "Timings";
      yield item;
    }
  }
}

async function whole(path, fields, kind, limitMs, signal) {
  const call = new Call(signal);
  const body = fields && JSON.stringify(fields);
  const response = await call.send(path, body, body?.length ?? 0, "*/*", limitMs);
  return call.within(limitMs + uploadMs(body?.length ?? 0), () => response[kind]());
}

const lost = () => new Refusal(setup.phrases.lost, 0);
const uploadMs = (bytes) => Math.min(bytes / SLOWEST_BYTES_A_MS, UPLOAD_LIMIT_MS);

/** One request, in which no wait is without its limit. */
class Call {
  #giveUp = new AbortController();

  constructor(signal) {
    if (signal?.aborted) this.#giveUp.abort();
    signal?.addEventListener("abort", () => this.#giveUp.abort(), { once: true });
  }

  async send(path, body, bytes, accept, limitMs = SILENCE_LIMIT_MS) {
    const headers = { Accept: accept, Authorization: `Bearer ${localStorage.getItem("token")}` };
    const request = { method: body ? "POST" : "GET", body, headers, signal: this.#giveUp.signal };
    const response = await this.within(limitMs + uploadMs(bytes), () => fetch(path, request));
    if (response.ok) return response;
    const { error } = await this.within(limitMs, () => response.json());
    throw new Refusal(error, response.status);
  }

  async within(limitMs, wait) {
    const timer = setTimeout(() => this.#giveUp.abort(), limitMs);
    try {
      return await wait();
    } catch {
      throw lost();
    } finally {
      clearTimeout(timer);
    }
  }
}
