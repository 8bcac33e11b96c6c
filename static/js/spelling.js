/** A card's opening as it is written: kana run together, or words with their spaces. */

/** @import { Card } from "./types.js" */

/**
 * @param {Pick<Card, "sounds" | "romaji">} card
 * @param {number} length
 * @param {boolean} inRomaji Words have none, and stay as they are.
 */
export function spelled({ sounds, romaji }, length, inRomaji = false) {
  return (inRomaji && romaji.length ? romaji : sounds).slice(0, length).join("").trimEnd();
}

/**
 * Short enough to write on a card: the last words, since those decide.
 * @param {Card} card
 * @param {number} length
 * @param {boolean} inRomaji
 */
export function brief(card, length, inRomaji) {
  const skipped = card.in_words ? length - 2 : 0;
  if (skipped < 2) return spelled(card, length, inRomaji);
  return `…${card.sounds.slice(skipped, length).join("").trimEnd()}`;
}

/**
 * The attributes of an element that holds a card's text.
 * @param {Pick<Card, "language">} card
 */
export function tongue({ language }) {
  return { lang: language, dir: "auto" };
}
