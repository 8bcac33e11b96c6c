/** The time to look at a field before it is read. */

import { beep, speaker } from "../audio/speaker.js";
import { el } from "../dom.js";
import { t } from "../messages.js";
import { button, onContinue } from "./buttons.js";
import { line, setPanel } from "./screen.js";
import { until } from "./waiting.js";

/** @import { Round } from "../types.js" */
/** @import { Sitting } from "./sitting.js" */

const LAST_CALL_MS = 120_000;
const TICK_MS = 100;

/**
 * @param {Sitting} sitting
 * @param {Round} round
 * @param {AbortSignal} signal
 */
export async function look(sitting, round, signal) {
  const memorising = round.mode === "position";
  const deadline = memorising ? sitting.memoriseUntil : Date.now() + round.look_ms;
  if (Date.now() >= deadline) return;
  const ready = button(t(memorising ? "look.ready_now" : "look.ready"), { key: t("key.space") });
  const clock = el("p", { class: "clock", role: "timer" });
  const call = el("p", { class: "verdict bad", role: "status" });
  setPanel(
    memorising ? "memorise" : "look",
    [
      round.mode !== "recognition" && clock,
      call,
      line(t(`look.${round.mode}`), "prompt"),
      round.mode !== "recognition" && line(t("look.territories"), "hint"),
      line(
        round.readable ? t("look.set_only", { count: round.readable }) : t("look.rivals"),
        "hint",
      ),
    ],
    [ready],
  );
  await until(signal, (done, scope) => {
    const tick = () => {
      const leftMs = deadline - Date.now();
      const seconds = Math.max(Math.ceil(leftMs / 1000), 0);
      clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
      if (
        memorising &&
        round.look_ms > LAST_CALL_MS &&
        leftMs <= LAST_CALL_MS &&
        !call.firstChild
      ) {
        call.append(t("look.last_call"));
        if (sitting.voice !== "paced") beep(speaker().currentTime, 1.2);
      }
      if (leftMs <= 0) done(null);
    };
    tick();
    const timer = setInterval(tick, TICK_MS);
    scope.addEventListener("abort", () => clearInterval(timer));
    onContinue(ready, scope, done);
  });
  if (memorising) {
    sitting.memoriseUntil = 0;
    sitting.observe("ready");
  }
}
