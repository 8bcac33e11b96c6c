/** After a field is read through: the field again with its errors, and each touch on its poem. */

import { byId, embeddedJson, fill } from "./dom.js";
import { Field } from "./field.js";
import { t } from "./messages.js";
import { soundStrip } from "./sound-strip.js";

/** @import { Cards, Slot } from "./types.js" */

/**
 * @typedef {object} Result
 * @property {number} card
 * @property {boolean} live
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

/** @param {number} card */
function kimariji(card) {
  return cards[card].sounds.slice(0, cards[card].length).join("");
}

const stage = document.getElementById("field");
if (stage) {
  const field = new Field(slots, cards, romaji ? {} : null);
  stage.append(field.element);
  const deadTouches = results.filter(({ live, touched }) => !live && touched);
  const markAll = () => {
    field.clearMarks();
    for (const { touched } of deadTouches) field.mark(touched ?? 0, "fault");
    for (const { card, outcome } of results) if (outcome !== "right") field.mark(card, outcome);
  };
  markAll();
  field.onTouch(new AbortController().signal, (card) => {
    const result = results.find((each) => each.card === card);
    if (!result) return;
    markAll();
    if (result.touched && result.touched !== card) field.mark(result.touched, "instead");
    const key = result.outcome === "right" ? "verdict.exact" : `verdict.${result.outcome}`;
    const faults = deadTouches
      .filter(({ touched }) => touched === card)
      .map((dead) => t("review.dead", { kimariji: kimariji(dead.card) }));
    byId("field-note").textContent = [`${kimariji(card)}: ${t(key)}`, ...faults].join(" · ");
  });
}
