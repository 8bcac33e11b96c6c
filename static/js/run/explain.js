/** Feedback in words. Every fact in it was worked out by the server. */

import { el } from "../dom.js";
import { t } from "../messages.js";
import { spelled, tongue } from "../spelling.js";
import { line } from "./screen.js";

/** @import { Card, Cards, Reading } from "../types.js" */

/**
 * A card's opening, to be named in a sentence.
 * @param {Card} card
 * @param {boolean} romaji
 * @param {number} length
 */
export function opening(card, romaji, length = card.length) {
  const text = spelled(card, length);
  // Isolated, so that right-to-left words keep their place in the sentence.
  if (card.in_words) return t("words.quoted", { words: `\u2068${text}\u2069` });
  return romaji ? `${text} (${spelled(card, length, true)})` : text;
}

/**
 * Why a kimariji is as long as it is.
 * @param {Cards} cards
 * @param {Pick<Reading, "card" | "length" | "rivals" | "shortened_by">} reading
 * @param {boolean} romaji
 */
export function whyThisLength(cards, { card, length, rivals, shortened_by }, romaji) {
  /** @type {(ids: number[], joiner: string) => string} */
  const names = (ids, joiner) =>
    ids
      .slice(0, cards[card].in_words ? 2 : 3)
      .map((id) => opening(cards[id], romaji))
      .join(joiner);
  const kimariji = opening(cards[card], romaji, length);
  if (shortened_by.length)
    return t("why.shortened", { read: names(shortened_by, t("why.and")), kimariji });
  if (!rivals.length) return t("why.alone", { kimariji });
  return t("why.rivals", { rivals: names(rivals, t("why.or")), kimariji });
}

/**
 * @param {Card} read
 * @param {Card} touched
 * @param {number | undefined} shared
 * @param {boolean} romaji
 */
export function mistakenFor(read, touched, shared, romaji) {
  const other = opening(touched, romaji);
  return shared
    ? t("why.tomofuda", { other, shared: opening(read, romaji, shared) })
    : t("why.touched", { other });
}

/** @param {Card} card A mnemonic marks the parts that it links with [brackets]. */
export function mnemonic(card) {
  const parts = card.mnemonic.split(/\[(.+?)\]/);
  return el(
    "p",
    { class: "mnemonic" },
    ...parts.map((part, n) => (n % 2 ? el("mark", {}, part) : part)),
  );
}

/** @param {Card} card */
export function poem(card) {
  return el(
    "p",
    { class: card.in_words ? "poem in-words" : "poem", ...tongue(card) },
    el("span", {}, card.upper),
    " ",
    el("span", {}, card.lower),
  );
}

/**
 * @param {string} text
 * @param {boolean} correct
 */
export function verdict(text, correct) {
  return line(`${correct ? "○" : "×"} ${text}`, `verdict ${correct ? "good" : "bad"}`);
}
