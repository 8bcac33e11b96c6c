/** One poem: every touch is measured, and the computer's hand lands at its time. */

import { device } from "../device.js";
import { outward } from "../field-layout.js";
import { t } from "../messages.js";
import { inputOf } from "../run/buttons.js";
import { pacedText, showSounds } from "../run/listen.js";
import { line, setPanel } from "../run/screen.js";
import { after, everyFrame, until, whenHidden } from "../run/waiting.js";
import { takeSeat } from "./bows.js";
import { REACH_MS, reach } from "./flights.js";
import { leadIn } from "./lead-in.js";
import { settle } from "./ruling.js";
import { onContact } from "./strokes.js";
import { forget, keep } from "./unsent.js";

/** @import { Playback } from "../audio/playback.js" */
/** @import { Table } from "./table.js" */
/** @import { Next } from "./types.js" */
/** @typedef {{player: string, card: number, ms: number, swept: boolean}} Touch */

// Long enough to see whose hand was there, and for a slower one to follow.
const AFTER_A_TAKE_MS = 900;
// A card that nobody has found stays open this long after the reader stops.
const SEARCH_MS = 2500;

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function playReading(table, signal) {
  if (!table.seated) await takeSeat(table, signal);
  const playback = await leadIn(table, signal);
  const reading = await listen(table, playback, signal);
  keep(table, reading);
  setPanel("waiting", []);
  await table.act(reading, signal);
  forget(table);
  table.pauses.clear();
  await settle(table, signal);
}

/**
 * @param {Table} table
 * @param {Playback} playback
 * @param {AbortSignal} signal
 * @returns {Promise<Record<string, unknown>>}
 */
function listen(table, playback, signal) {
  const { field, flights, state, run } = table;
  const next = /** @type {Next} */ (state.next);
  const { clip } = playback;
  const delayMs = clip.buffer ? device.delayMs : 0;
  const nowMs = () => playback.msAt(performance.now()) - delayMs;
  /** @type {Map<number, Touch>} Each card's first. */
  const touches = new Map();
  let input = "none";
  const observed = (/** @type {boolean} */ spoiled) => ({
    type: "reading",
    touches: spoiled ? [] : [...touches.values()],
    spoiled,
    pauses: [...table.pauses],
    // A call of two halves is timed by its first.
    sound_starts_ms: clip.starts_ms.slice(0, run.cards[next.card].sounds.length),
    observed: { voice: clip.voice, device: device.id, input, delay_ms: delayMs },
  });
  keep(table, observed(true));
  table.clip(next.card, "lower").catch(() => {});
  const paced = pacedText(run.cards[next.card]);
  const prompt = t(state.unmeisen ? "match.unmeisen" : "match.listen");
  setPanel("listening", [line(prompt, "prompt"), !clip.buffer && paced]);

  return until(signal, (done, scope) => {
    const strikes = next.strikes.map((strike) => ({
      ...strike,
      ms: (clip.starts_ms[strike.sound - 1] ?? 0) + strike.after_ms,
    }));
    let takenMs = Infinity;
    let ending = new AbortController();
    /** @param {number} ms */
    const endAt = (ms) => {
      ending.abort();
      ending = new AbortController();
      after(ending.signal, ms - nowMs(), () => done(observed(playback.stalled)));
    };
    /** @type {(card: number, dy: number) => void} */
    const flick = (card, dy) => {
      const [slot] = field.slots.filter((each) => each.card === card);
      flights.fly(field.button(card), outward(slot), dy);
    };
    /** @type {(ms: number, dy: number) => void} */
    const taken = (ms, dy) => {
      flick(next.card, dy);
      if (ms >= takenMs) return;
      takenMs = ms;
      endAt(Math.max(ms + AFTER_A_TAKE_MS, run.pace.dead_ms === null ? clip.end_ms : 0));
    };
    scope.addEventListener("abort", () => {
      ending.abort();
      playback.stop();
    });
    endAt(Math.max(openMs(table, playback), ...strikes.map(({ ms }) => ms + AFTER_A_TAKE_MS)));
    // Once the card is gone or a hand has landed, looking away can no longer undo the reading.
    whenHidden(scope, () => done(observed(takenMs === Infinity && !touches.size)));

    for (const { card, ms, swept } of strikes) {
      const lands = () => ms <= takenMs + run.follow_through_ms;
      const arrive = () => lands() && reach(field, field.button(card));
      if (!swept) after(scope, ms - REACH_MS - nowMs(), arrive);
      after(scope, ms - nowMs(), () => {
        if (card !== next.card) return lands() && flick(card, -0.5);
        taken(ms, -0.5);
        keep(table, observed(playback.stalled));
      });
    }
    onContact(field, scope, ({ card, how, at, push, event }) => {
      const ms = Math.round((playback.msAt(at) - delayMs) * 10) / 10;
      // A press in the silence belongs to the card before.
      if (ms < 0) return;
      if (how === "nudged") return flights.nudge(field.button(card), push);
      if (push) flights.fly(field.button(card), push);
      if (ms >= (touches.get(card)?.ms ?? Infinity)) return;
      touches.set(card, { player: table.seat, card, ms, swept: how === "swept" });
      input = inputOf(event);
      if (card === next.card) taken(ms, 0.3);
      else if (!push) field.mark(card, "pressed");
      keep(table, observed(playback.stalled));
    });
    if (!clip.buffer) {
      const poem = run.cards[next.card];
      everyFrame(scope, () => showSounds(paced, poem, playback.soundsBegun, table.romaji));
    }
  });
}

/**
 * When a reading ends if nobody takes a card.
 * @param {Table} table
 * @param {Playback} playback
 */
function openMs({ state, run }, { clip }) {
  const { card, length } = /** @type {Next} */ (state.next);
  if (state.slots.some((slot) => slot.card === card)) return clip.end_ms + SEARCH_MS;
  if (run.pace.dead_ms === null) return clip.end_ms;
  return clip.starts_ms[length - 1] + run.pace.dead_ms;
}
