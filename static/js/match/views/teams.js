/** Facing pairs: each seat is named on its mat, and the counts are by side. */

import { byId, el, fill } from "../../dom.js";
import { cellKeys } from "../../field-keys.js";
import { t } from "../../messages.js";
import { arrangeAndMemorise, startClock } from "../preparing.js";

/** @import { Table } from "../table.js" */
/** @typedef {{side: string, pair: number, name: string}} Seat */

/** @param {Table} table */
function prepare(table) {
  /** @type {[string, Seat][]} */
  const seats = Object.entries(table.state.scene.seats);
  table.field.keysFor = cellKeys;
  table.field.matLabel = (mat) => {
    const [seat, { name }] = seats.filter(
      ([, at]) => at.side === mat.side && at.pair === mat.pair,
    )[0];
    const own = seat in table.state.permitted;
    const words = own ? t("teams.you", { seat: name }) : name;
    return name && el("span", { class: own ? "seat-name you" : "seat-name" }, words);
  };
}

/** @param {Table} table */
function show({ state }) {
  if (state.seats.length === 2) return;
  const counts = Object.entries(state.scene.counts).map(([side, count]) =>
    el(
      "span",
      { "data-side": side },
      el("span", {}, t(`teams.${side}`)),
      el("strong", {}, String(count)),
    ),
  );
  fill(byId("counts"), ...counts);
}

/** @satisfies {import("../types.js").View} */
export const view = {
  prepare,
  show,
  stages: { laying: startClock, memorising: arrangeAndMemorise },
};
