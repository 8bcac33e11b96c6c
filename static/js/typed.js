/** Folds typed text as trainer/karuta/romaji.py does, so it can be looked up in a plan. */

const KATAKANA_OFFSET = 0x60;

/** @param {string} text */
export function foldTyped(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_OFFSET))
    .replace(/[āīūēōâîûêô]/g, (vowel) => vowel.normalize("NFD")[0].repeat(2))
    .replace(/[^\p{L}\p{N}]|ʼ/gu, "");
}
