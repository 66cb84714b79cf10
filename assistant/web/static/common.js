// What the server built into the page, and small helpers.

export const setup = JSON.parse(document.body.dataset.setup);
export const byId = (id) => document.getElementById(id);
export const element = (tag, textContent = "") =>
  Object.assign(document.createElement(tag), { textContent });

/** It ends early, and without an error, on the signal. */
export function pause(ms, signal) {
  return new Promise((resolve) => {
    if (signal?.aborted) resolve();
    signal?.addEventListener("abort", resolve, { once: true });
    setTimeout(resolve, ms);
  });
}
