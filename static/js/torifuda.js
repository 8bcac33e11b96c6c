/** A card's face. templates/parts/cards.html draws the same markup on the server. */

import { el } from "./dom.js";

/** @import { Card, RomajiOpacity } from "./types.js" */

/**
 * @param {Card} card
 * @param {object} options
 * @param {number[]} [options.columns] How many kana each column holds, from the right.
 * @param {boolean} [options.telling] Marks the kana that tell this face from all others.
 * @param {RomajiOpacity} [options.romaji]
 */
export function torifuda(card, { columns = [5, 5, 99], telling = false, romaji = null } = {}) {
  const face = el("span", { class: "torifuda", lang: "ja", role: "img", "aria-label": card.face });
  let start = 0;
  for (const count of columns) {
    const text = card.face.slice(start, start + count);
    const marked = telling ? Math.max(card.telling_length - start, 0) : 0;
    face.append(
      el(
        "span",
        { class: text.length > 5 ? "column long" : "column" },
        marked > 0 && el("span", { class: "telling" }, text.slice(0, marked)),
        text.slice(marked),
      ),
    );
    start += count;
  }
  if (romaji) {
    face.classList.add("with-romaji");
    face.append(caption(card, romaji));
  }
  return face;
}

/**
 * @param {Card} card
 * @param {Record<string, number>} opacity
 */
function caption(card, opacity) {
  const letters = card.face_romaji.map(([kana, romaji]) => {
    const letter = el("span", {}, romaji);
    letter.style.opacity = String(opacity[kana] ?? 1);
    return letter;
  });
  return el("span", { class: "romaji", lang: "ja-Latn" }, ...letters);
}
