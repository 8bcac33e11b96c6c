/** Before the first reading: laying out, and memorising. */

import { el } from "../dom.js";
import { t } from "../messages.js";
import { button, continued, onContinue } from "../run/buttons.js";
import { countDown } from "../run/countdown.js";
import { line, setPanel } from "../run/screen.js";
import { Sweep } from "../run/sweep.js";
import { after, until } from "../run/waiting.js";
import { arrange, keepMoving } from "./arranging.js";

/** @import { Table } from "./table.js" */

// Any more are too small on a phone held upright.
const MOST_CARDS_UPRIGHT = 24;

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function layOut(table, signal) {
  const { field, state } = table;
  const words = [
    line(t("match.lay_out"), "prompt"),
    line(t("match.how_to_move"), "hint"),
    state.slots.length > MOST_CARDS_UPRIGHT && line(t("match.turn_phone"), "upright-only"),
  ];
  try {
    for (const seat of table.people) {
      table.turnTo(seat);
      // Or laying out would be memorising with the clock stopped.
      field.turnFaceDown(Object.keys(table.permitted.move?.places ?? {}).map(Number));
      const done = t(seat === table.people.at(-1) ? "match.memorise" : "teams.laid_out");
      await arrange(table, signal, { state: "laying", words, done });
    }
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
  await whileMemorising(table, signal, ready, (done, scope) => {
    const deadline = table.receivedAt + state.memorise_left_ms;
    const audible = table.voice !== "paced";
    sweep.offer(scope);
    countDown(scope, { clock, call, deadline, wholeMs: run.memorise_ms, audible }, done);
  });
}

/**
 * Cards may be moved until the clock runs out, `ready` is pressed, or `handsOff` is called.
 * @param {Table} table
 * @param {AbortSignal} signal
 * @param {HTMLButtonElement} ready
 * @param {(done: (result: unknown) => void, scope: AbortSignal, handsOff: () => void) => void} time
 */
async function whileMemorising(table, signal, ready, time) {
  const hands = new AbortController();
  const moving = keepMoving(table, hands.signal, signal);
  await until(signal, (done, scope) => {
    moving.catch(done);
    time(done, scope, () => hands.abort());
    onContinue(ready, scope, done);
  });
  hands.abort();
  setPanel("waiting", []);
  await moving;
  await table.act({ type: "ready" }, signal);
}

/**
 * Where arranging is on the clock, every card lies face down until it starts.
 * @param {Table} table
 * @param {AbortSignal} signal
 * @param {Element[]} dealt Says how the deal went.
 */
export async function startClock(table, signal, dealt = []) {
  const { field, state, run } = table;
  const start = button(t("teams.start_clock"), { key: t("key.space") });
  const words = [
    ...dealt,
    line(t("teams.dealt", { minutes: run.memorise_ms / 60_000 }), "prompt"),
    state.slots.length > MOST_CARDS_UPRIGHT && line(t("match.turn_phone"), "upright-only"),
  ];
  field.turnFaceDown();
  try {
    setPanel("laying", words, [start]);
    await continued(start, signal);
    setPanel("waiting", words);
    await table.act({ type: "memorise" }, signal);
  } finally {
    field.turnFaceDown(null);
  }
}

/**
 * One clock for both. Cards may be swapped until only its still share is left.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function arrangeAndMemorise(table, signal) {
  const { state, run } = table;
  const ready = button(t("look.ready_now"), { key: t("key.space") });
  const clock = el("p", { class: "clock", role: "timer" });
  const call = el("p", { class: "prompt", role: "status" }, t("teams.arrange"));
  const hint = line(t("teams.how_to_swap"), "hint");
  const deadline = table.receivedAt + state.memorise_left_ms;
  const stillMs = run.memorise_ms * state.scene.still_share;
  setPanel("memorise", [clock, call, hint, line(state.rivals, "hint")], [ready]);
  await whileMemorising(table, signal, ready, (done, scope, handsOff) => {
    const beStill = () => {
      handsOff();
      call.textContent = t("teams.hands_off");
      hint.remove();
    };
    if (stillMs) after(scope, deadline - stillMs - Date.now(), beStill);
    // No call at two minutes: this clock has its own.
    countDown(scope, { clock, call, deadline, wholeMs: 0, audible: false }, done);
  });
}
