/** The interface's words, from trainer/web/messages/browser.toml, and passing notices. */

import { byId, embeddedJson } from "./dom.js";

const TOAST_MS = 7000;

/** @type {Record<string, string>} */
const messages = embeddedJson("messages");
let toastTimer = 0;

/**
 * @param {string} key
 * @param {Record<string, string | number>} values
 */
export function t(key, values = {}) {
  return messages[key].replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}

/** @param {string} text */
export function toast(text) {
  const element = byId("toast");
  element.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => element.replaceChildren(), TOAST_MS);
}
