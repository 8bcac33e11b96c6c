/** The clock for memorising, and its call when two minutes remain. */

import { beep, speaker } from "../audio/speaker.js";
import { t } from "../messages.js";

const LAST_CALL_MS = 120_000;
const TICK_MS = 100;

/**
 * @param {AbortSignal} scope
 * @param {object} timer
 * @param {Element} timer.clock
 * @param {Element} timer.call
 * @param {number} timer.deadline In wall-clock time.
 * @param {number} timer.wholeMs A time of two minutes or less has no call.
 * @param {boolean} timer.audible
 * @param {(result: null) => void} ended
 */
export function countDown(scope, { clock, call, deadline, wholeMs, audible }, ended) {
  const tick = () => {
    const leftMs = deadline - Date.now();
    const seconds = Math.max(Math.ceil(leftMs / 1000), 0);
    const shown = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    if (clock.textContent !== shown) clock.textContent = shown;
    if (wholeMs > LAST_CALL_MS && leftMs <= LAST_CALL_MS && !call.firstChild) {
      call.append(t("look.last_call"));
      if (audible) beep(speaker().currentTime, 1.2);
    }
    if (leftMs <= 0) ended(null);
  };
  tick();
  const timer = setInterval(tick, TICK_MS);
  scope.addEventListener("abort", () => clearInterval(timer));
}
