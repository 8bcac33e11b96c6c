/** Keeping a reading: on this device, as an address, and as an audio file. */

import { byId, el, meta } from "../dom.js";
import { cards, plan, query } from "./plan.js";

/** @import { Deal } from "./plan.js" */
/** @typedef {{game?: import("./game.js").Game, entries?: import("./set-up.js").Entries}} Kept */

const KEY = `reader:2:${plan.deck}:${plan.game}`;
const DOWNLOAD_KEPT_MS = 60_000;

/** @returns {Kept} Without a game whose cards the deck no longer has. */
export function load() {
  try {
    const { game, entries } = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    const whole = game && [...game.among, ...game.choice.set].every((id) => id in cards);
    return { game: whole ? game : undefined, entries };
  } catch {
    return {};
  }
}

/** @param {Kept} kept */
export function save(kept) {
  localStorage.setItem(KEY, JSON.stringify(kept));
}

/** @param {number[]} ids */
export const numbers = (ids) => ids.map((id) => cards[id].number);

/** @param {Deal} dealt */
export function addressOf({ order, field, among }) {
  /** @param {number[]} ids */
  const sorted = (ids) => numbers(ids).sort((one, other) => one - other);
  const parts = [
    query,
    `order=${numbers(order)}`,
    field.length && `field=${sorted(field)}`,
    among.length < plan.cards.length && `among=${sorted(among)}`,
  ];
  return `${location.origin}${location.pathname}?${parts.filter(Boolean).join("&")}`;
}

/**
 * Not through server.js, which would time out and ask again for a file that takes a minute.
 * @param {number[]} order
 * @param {import("./set-up.js").Settings} settings
 */
export async function download(order, { opening, gapMs, pauseMs }) {
  const [button, status] = [byId("download"), byId("download-status")];
  const { url = "", making = "", failed = "" } = button.dataset;
  button.toggleAttribute("disabled", true);
  status.textContent = making;
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "Content-Type": "application/json", "X-CSRFToken": meta("csrf-token") },
      body: JSON.stringify({
        order: numbers(order).join(),
        opening,
        gap_ms: gapMs,
        pause_ms: pauseMs,
      }),
    });
    if (response.ok) {
      const href = URL.createObjectURL(await response.blob());
      el("a", { href, download: "karuta-reading.mp3" }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_KEPT_MS);
    }
    status.textContent = response.ok ? "" : (await response.json()).error;
  } catch {
    status.textContent = failed;
  }
  button.toggleAttribute("disabled", false);
}
