/** A poem's first sounds in a row: its kimariji marked, and where a touch fell among them. */

import { el } from "./dom.js";

/** @import { Card } from "./types.js" */

const SHOWN = 9;

/**
 * @param {Card} card
 * @param {object} options
 * @param {number} options.length Sounds to mark as the kimariji.
 * @param {boolean} options.romaji
 * @param {number | null} [options.touchAt] 2.5 is halfway through the third sound.
 * @param {number} [options.atLeast] Sounds to show, if more than usual.
 */
export function soundStrip(card, { length, romaji, touchAt = null, atLeast = 0 }) {
  const sounds = card.sounds.slice(0, Math.max(SHOWN, length, atLeast)).map((sound, index) => {
    const role = index < length - 1 ? "needed" : index < length ? "needed deciding" : "";
    const reading = romaji && el("small", { lang: "ja-Latn" }, card.romaji[index]);
    return el("span", { class: `sound ${role}` }, sound, reading);
  });
  const strip = el("div", { class: "sound-strip", lang: "ja" }, ...sounds);
  if (touchAt !== null) {
    const pointer = el("span", { class: "pointer", "aria-hidden": "true" }, "▲");
    pointer.style.left = `${Math.min(touchAt / sounds.length, 1) * 100}%`;
    strip.append(pointer);
  }
  return strip;
}

/**
 * How far a reading had got, in sounds, `ms` into its clip.
 * @param {number[]} startsMs
 * @param {number} ms
 */
export function soundsAt(startsMs, ms) {
  const next = startsMs.findIndex((start) => start > ms);
  if (next <= 0) return next ? startsMs.length : 0;
  return next - (startsMs[next] - ms) / (startsMs[next] - startsMs[next - 1]);
}
