/** After a field is read through: the field again with its errors, and each touch on its poem. */

import { byId, embeddedJson, fill } from "./dom.js";
import { Field } from "./field.js";
import { t } from "./messages.js";
import { soundStrip } from "./sound-strip.js";

/** @import { Cards, Slot } from "./types.js" */

/**
 * @typedef {object} Result
 * @property {number} card
 * @property {string} outcome
 * @property {number | null} touched
 * @property {number} length
 * @property {number | null} sounds_heard
 */

/** @type {{slots: Slot[], cards: Cards, results: Result[]}} */
const { slots, cards, results } = embeddedJson("results");
const romaji = byId("results").hasAttribute("data-romaji");

for (const holder of document.querySelectorAll("[data-result]")) {
  const { card, length, touched, sounds_heard } =
    results[Number(holder.getAttribute("data-result"))];
  fill(holder, soundStrip(cards[card], { length, romaji, touchAt: touched ? sounds_heard : null }));
}

const stage = document.getElementById("field");
if (stage) {
  const field = new Field(slots, cards, null);
  stage.append(field.element);
  const markAll = () => {
    field.clearMarks();
    for (const { card, outcome } of results) if (outcome !== "right") field.mark(card, outcome);
  };
  markAll();
  field.onTouch(new AbortController().signal, (card) => {
    const result = results.find((each) => each.card === card);
    if (!result) return;
    markAll();
    if (result.touched && result.touched !== card) field.mark(result.touched, "instead");
    const kimariji = cards[card].sounds.slice(0, cards[card].length).join("");
    const key = result.outcome === "right" ? "verdict.exact" : `verdict.${result.outcome}`;
    byId("field-note").textContent = `${kimariji} — ${t(key)}`;
  });
}
