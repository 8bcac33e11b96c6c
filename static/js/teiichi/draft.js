/** The layout being edited. Phones leave a page without asking, so it is kept on the device. */

import { meta } from "../dom.js";

/** @import { Zones } from "./board.js" */

const KEY = `teiichi:${meta("account")}`;

/** @type {(a: Zones, b: Zones) => boolean} */
export const same = (a, b) => Object.keys(a).every((zone) => String(a[zone]) === String(b[zone]));

/** @param {Zones | null} zones Null once there is nothing unsaved. */
export function keepDraft(zones) {
  try {
    if (zones) localStorage.setItem(KEY, JSON.stringify(zones));
    else localStorage.removeItem(KEY);
  } catch {
    // With storage off, the warning on leaving is all that there is.
  }
}

/**
 * @param {Zones} like A draft with other cards is of an older deck, and is dropped.
 * @returns {Zones | null}
 */
export function keptDraft(like) {
  const cards = (/** @type {Zones} */ zones) => String(Object.values(zones).flat().sort());
  try {
    const zones = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    return cards(zones) === cards(like) ? zones : null;
  } catch {
    return null;
  }
}
