/** What is typed stays on this device until it is saved or discarded, whatever befalls the page. */

import { byId, fill, meta } from "../dom.js";

/**
 * One opening of a form. Each has a key of its own, so two tabs never overwrite each other.
 * @typedef {object} Draft
 * @property {string} key
 * @property {number | "new" | "opening" | "about"} subject
 * @property {boolean} removed
 * @property {Record<string, string>} was
 * @property {Record<string, string>} now
 */

export const DRAFT_PREFIX = `deck-draft:${meta("account")}:${byId("editor").dataset.deck}:`;

/** @param {Draft} draft */
export function keep(draft) {
  const changed = Object.entries(draft.now).some(([name, text]) => text !== draft.was[name]);
  if (changed) localStorage.setItem(draft.key, JSON.stringify(draft));
  else forget(draft);
}

/** @param {Draft} draft */
export function forget(draft) {
  localStorage.removeItem(draft.key);
}

/** @param {(draft: Draft) => void} resume */
export function listDrafts(resume) {
  const section = byId("drafts");
  const template = /** @type {HTMLTemplateElement} */ (section.querySelector("template"));
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(DRAFT_PREFIX));
  const rows = keys.sort().map((key) => {
    /** @type {Draft} */
    const draft = JSON.parse(localStorage.getItem(key) ?? "");
    const row = /** @type {Element} */ (template.content.children[0].cloneNode(true));
    const [name, resuming, discarding] = row.children;
    name.textContent = draft.now.title || draft.now.upper || draft.now.lower || "…";
    resuming.addEventListener("click", () => resume(draft));
    discarding.addEventListener("click", () => {
      forget(draft);
      listDrafts(resume);
    });
    return row;
  });
  fill(/** @type {Element} */ (section.querySelector("ul")), ...rows);
  section.hidden = rows.length === 0;
}
