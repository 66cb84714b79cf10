// What is shown: the newest result, large, and the list of the last ones.

import { byId, element, setup } from "./common.js";
import * as voice from "./voice.js";

const listings = new Map();
const items = new Map();
let newest = null;

export function showMessage(text, isFailure = false) {
  byId("message").textContent = text;
  byId("message").classList.toggle("failure", isFailure);
  if (text) byId("panel").scrollTop = 0;
}

/** One of the page's own phrases, shown and said. */
export function tell(name, isFailure = true) {
  showMessage(setup.phrases[name], isFailure);
  voice.sayPhrase(name);
}

export function showSaying({ rank, shown, place }) {
  if (rank !== "answer") {
    showMessage(shown, rank === "failure");
    return;
  }
  if (!byId("message").classList.contains("failure")) showMessage("");
  unmark();
  const [number, index] = place;
  const sentences = byId("newest").querySelectorAll("span");
  if (newest?.number !== number || !sentences[index]) return;
  if (sentences.length > 1) sentences[index].classList.add("spoken");
  byId("panel").scrollTop = index ? sentences[index].offsetTop : 0;
}

export const unmark = () => byId("newest").querySelector(".spoken")?.classList.remove("spoken");

export function update(changed, status) {
  for (const listing of changed) {
    listings.set(listing.number, listing);
    const item = items.get(listing.number) ?? element("li");
    items.set(listing.number, item);
    fill(item, listing);
    item.append(...listing.exact.map(disclosure));
  }
  for (const [number, item] of items) {
    if (status.results.includes(number)) {
      if (!item.isConnected) byId("results").prepend(item);
    } else if (number !== status.current) {
      item.remove();
      items.delete(number);
      listings.delete(number);
    }
  }
  const current = listings.get(status.current) ?? null;
  if (current?.number !== newest?.number) byId("newest").replaceChildren();
  if (current && current !== newest) fill(byId("newest"), current);
  newest = current;
  byId("working").hidden = !status.is_working;
  byId("continuous").setAttribute("aria-pressed", status.is_continuous);
  if (document.activeElement === byId("camera") && !status.has_photo) byId("choose").focus();
  byId("camera").hidden = !status.has_photo;
}

/** What is there already is left alone, so that a screen reader keeps its place in it. */
function fill(parent, { paragraphs }) {
  for (const old of parent.querySelectorAll("details")) old.remove();
  paragraphs.forEach((sentences, index) => {
    const paragraph = parent.children[index] ?? parent.appendChild(element("p"));
    sentences.forEach((text, at) => {
      const span = paragraph.children[at] ?? paragraph.appendChild(element("span"));
      if (span.textContent !== `${text} `) span.textContent = `${text} `;
    });
    trim(paragraph, sentences.length);
  });
  trim(parent, paragraphs.length);
}

function trim(parent, count) {
  while (parent.childElementCount > count) parent.lastChild.remove();
}

function disclosure({ label, text }) {
  const details = element("details");
  const copy = element("button", setup.copy);
  copy.onclick = async () => {
    try {
      await navigator.clipboard.writeText(text);
      tell("copied", false);
    } catch {
      tell("not-copied");
    }
  };
  details.append(element("summary", label), element("p", text), copy);
  return details;
}
