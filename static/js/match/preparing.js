/** Before the first reading: laying out, and memorising. */

import { el } from "../dom.js";
import { t } from "../messages.js";
import { button, onContinue } from "../run/buttons.js";
import { countDown } from "../run/countdown.js";
import { line, setPanel } from "../run/screen.js";
import { Sweep } from "../run/sweep.js";
import { until } from "../run/waiting.js";
import { arrange } from "./arranging.js";

/** @import { Table } from "./table.js" */

// Any more are too small on a phone held upright.
const MOST_CARDS_UPRIGHT = 24;

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function layOut(table, signal) {
  const { field, state } = table;
  // Or laying out would be memorising with the clock stopped.
  field.turnFaceDown(Object.keys(table.permitted.move?.places ?? {}).map(Number));
  const words = [
    line(t("match.lay_out"), "prompt"),
    line(t("match.how_to_move"), "hint"),
    state.slots.length > MOST_CARDS_UPRIGHT && line(t("match.turn_phone"), "upright-only"),
  ];
  try {
    await arrange(table, signal, { state: "laying", words, done: t("match.memorise") });
    setPanel("waiting", words);
    await table.act({ type: "memorise" }, signal);
  } finally {
    field.turnFaceDown(null);
  }
}

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function memorise(table, signal) {
  const { field, state, run } = table;
  const ready = button(t("look.ready_now"), { key: t("key.space") });
  const clock = el("p", { class: "clock", role: "timer" });
  const call = el("p", { class: "verdict bad", role: "status" });
  const resting = [
    line(t("look.speed"), "prompt"),
    line(state.rivals),
    line(t("look.territories"), "hint"),
  ];
  const sweep = new Sweep(field, state.families, table.romaji, resting);
  setPanel("memorise", [clock, call, sweep.words], [sweep.button, ready]);
  await until(signal, (done, scope) => {
    const deadline = table.receivedAt + state.memorise_left_ms;
    const audible = table.voice !== "paced";
    sweep.offer(scope);
    countDown(scope, { clock, call, deadline, wholeMs: run.memorise_ms, audible }, done);
    onContinue(ready, scope, done);
  });
  setPanel("waiting", []);
  await table.act({ type: "ready" }, signal);
}
