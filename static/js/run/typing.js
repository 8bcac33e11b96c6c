/** Typing a kimariji, with or without a Japanese input method. */

import { el } from "../dom.js";
import { t } from "../messages.js";

// What a browser reports for a key that the input method has taken.
const IME_KEY_CODE = 229;

export function answerBox() {
  return el("input", {
    type: "text",
    maxlength: "60",
    autocomplete: "off",
    autocapitalize: "none",
    autocorrect: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    placeholder: t("naming.type_hint"),
    "aria-label": t("naming.prompt"),
  });
}

/**
 * @param {HTMLInputElement} input
 * @param {AbortSignal} signal
 * @param {(event: KeyboardEvent) => void} action
 */
export function onEnter(input, signal, action) {
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    // The Enter that ends a composition only confirms the kana. Safari marks it by key code alone.
    const composing = event.isComposing || event.keyCode === IME_KEY_CODE;
    if (event.key !== "Enter" || composing) return;
    // Otherwise the same press would go on to dismiss the feedback.
    event.stopPropagation();
    action(event);
  };
  input.addEventListener("keydown", onKey, { signal });
}
