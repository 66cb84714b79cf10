// Save a result among the phone's downloads, or copy it.

import { element, setup } from "./common.js";

const TYPES = { html: "text/html", txt: "text/plain" };
const DOWNLOAD_LIMIT_MS = 60_000;

/** The event that tells how it went. */
export async function kept({ content, form }) {
  if (form === "clipboard") {
    try {
      await navigator.clipboard.writeText(content);
      return { type: "Kept" };
    } catch {
      return { type: "Warned", message: setup.phrases["not-copied"], is_asked_for: true };
    }
  }
  const href = URL.createObjectURL(new Blob([content], { type: `${TYPES[form]};charset=utf-8` }));
  const download = `${setup.file_stem}.${form}`;
  Object.assign(element("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIMIT_MS);
  return { type: "Kept", file_name: download };
}
