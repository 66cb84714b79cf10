// Calls to the server, and the token that pairing earns.

const ANSWER_LIMIT_MS = 60_000;
const HEALTH_LIMIT_MS = 4_000;

export const LOST = "The connection to the server is lost. Trying again.";

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status; // 0 when the server was not reached
  }
}

export const hasToken = () => Boolean(localStorage.getItem("token"));

/** The response, once its status is good. */
export async function post(path, body, signal, accept = "application/json") {
  const headers = { Accept: accept, Authorization: `Bearer ${localStorage.getItem("token")}` };
  const giveUp = new AbortController();
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => giveUp.abort(), { once: true });
  const timer = setTimeout(() => giveUp.abort(), ANSWER_LIMIT_MS);
  const response = await reaching(signal, () =>
    fetch(path, { method: "POST", body, headers, signal: giveUp.signal }),
  ).finally(() => clearTimeout(timer));
  if (response.ok) return response;
  const { error } = await reaching(signal, () => response.json());
  throw new Refusal(error, response.status);
}

export async function postForJson(path, body, signal) {
  const response = await post(path, body, signal);
  return reaching(signal, () => response.json());
}

/** Each sentence as it comes, then the result. */
export async function* streamTask(task, picture, signal) {
  const response = await post(`/v1/${task}`, picture, signal, "application/x-ndjson");
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = ""; ; ) {
    const { value, done } = await reaching(signal, () => reader.read());
    if (done) throw new Refusal(LOST, 0);
    const lines = (rest + value).split("\n");
    rest = lines.pop();
    for (const item of lines.map((line) => JSON.parse(line))) {
      if (item.error) throw new Refusal(item.error, 400);
      yield item;
      if (!item.sentence) return;
    }
  }
}

export async function pair(code) {
  const { token } = await postForJson("/v1/pair", JSON.stringify({ code }));
  localStorage.setItem("token", token);
}

export function isReachable() {
  const answer = fetch("/v1/health", { signal: AbortSignal.timeout(HEALTH_LIMIT_MS) });
  return answer.then((response) => response.ok, () => false);
}

async function reaching(signal, step) {
  try {
    return await step();
  } catch {
    signal?.throwIfAborted();
    throw new Refusal(LOST, 0);
  }
}
