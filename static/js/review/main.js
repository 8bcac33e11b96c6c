/** The review of a match: the field as dealt with each card's fate, and ways into the replay. */

import { byId, embeddedJson, fill } from "../dom.js";
import { reviewField } from "./field.js";
import { Replay } from "./replay.js";

/** @type {import("./replay.js").Review} */
const review = embeddedJson("review");
const romaji = byId("review").hasAttribute("data-romaji");
const replay = new Replay(review, romaji);

/** @param {number} number A reading, counted from 1. */
function open(number) {
  replay.show(number);
  byId("replay").scrollIntoView();
  byId("replay").focus({ preventScroll: true });
}

const dealt = reviewField(review, 0, romaji);
fill(byId("dealt"), dealt.element);
dealt.slots.forEach(({ card }, index) => {
  const button = dealt.buttons[index];
  const found = review.fates[card];
  button.disabled = !found;
  if (!found) return;
  dealt.mark(card, found.fate);
  button.setAttribute("aria-label", found.label);
  button.title = found.label;
  button.addEventListener("click", () => open(found.reading));
});

for (const button of document.querySelectorAll("[data-reading]")) {
  button.addEventListener("click", () => open(Number(button.getAttribute("data-reading"))));
}

byId("lead").addEventListener("click", (event) => {
  const { left, width } = byId("lead").getBoundingClientRect();
  open(Math.round(((event.clientX - left) / width) * review.readings.length));
});
