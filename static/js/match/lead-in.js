/** From one reading to the next: the pause, the lower half, the silence. A raised hand stops it. */

import { Playback } from "../audio/playback.js";
import { t } from "../messages.js";
import { button, onMainKey, onPress } from "../run/buttons.js";
import { line, setPanel } from "../run/screen.js";
import { ensureSound } from "../run/sound-check.js";
import { arrival, pause, until, whenHidden } from "../run/waiting.js";
import { arrange } from "./arranging.js";
import { rulingWords } from "./ruling.js";

/** @import { Clip } from "../audio/clips.js" */
/** @import { Table } from "./table.js" */
/** @import { Next, Pace } from "./types.js" */

const GAP_MS = 1000;
// The poem is scheduled this long ahead, and from then on a hand is raised too late.
const SCHEDULED_MS = 400;
const FADE_S = 0.08;
const UNSPOKEN_WORDS = { lower_sounds: 6, hold_ms: 2000 };
const READ_ANNOUNCEMENT_MS = 1200;

/**
 * Returns the next poem's upper half, about to sound.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function leadIn(table, signal) {
  for (let again = false; ; again = true) {
    await ensureSound(table, signal);
    const raise = button(t("match.raise"), { quiet: true, key: t("key.space") });
    const opening = [line(t("match.opening"), "prompt"), line(t("match.opening.hint"), "hint")];
    const words = table.state.last ? rulingWords(table) : table.run.has_opening ? opening : [];
    setPanel("lower", words, [raise]);
    /** @type {{reading: Promise<Playback>} | "raised" | "hidden"} */
    const outcome = await until(signal, (done, scope) => {
      const reading = readUpTo(table, again, scope);
      const ended = () => done({ reading });
      reading.then(ended, ended);
      onPress(raise, scope, () => done("raised"));
      onMainKey(scope, () => done("raised"));
      whenHidden(scope, () => done("hidden"));
      if (document.hidden) done("hidden");
    });
    if (typeof outcome !== "string") return outcome.reading;
    if (outcome === "raised") table.pauses.add(table.seat);
    await arrange(table, signal, {
      state: "paused",
      words: [line(t("match.paused"), "prompt"), line(t("match.how_to_move"), "hint")],
      done: t("match.resume"),
    });
  }
}

/**
 * @param {Table} table
 * @param {boolean} again After a pause, the reader takes up from the last lower half.
 * @param {AbortSignal} signal
 */
async function readUpTo(table, again, signal) {
  const { pace } = table.run;
  const { card, lead_in } = /** @type {Next} */ (table.state.next);
  const { last } = table.state;
  const halves = [];
  if (lead_in !== null) {
    if (!(last || again)) halves.push(table.clip(lead_in));
    if (!(last || again) && pace.whole_opening) halves.push(table.clip(lead_in, "lower"));
    const inWords = table.run.cards[card].in_words;
    // A long answer that nobody speaks would only be a long silence.
    const paceOf = (/** @type {Clip} */ clip) =>
      inWords && !clip.buffer && !pace.lower_sounds ? { ...pace, ...UNSPOKEN_WORDS } : pace;
    halves.push(table.clip(lead_in, "lower").then((clip) => shortened(clip, paceOf(clip))));
  }
  const upper = table.clip(card);
  const announced = again ? 0 : (last?.announcements.length ?? 0) * READ_ANNOUNCEMENT_MS;
  const waited = pause(signal, last && !again ? pace.pause_ms + announced : 0);
  const [clips] = await arrival(signal, Promise.all([Promise.all(halves), waited]));
  let silentAt = performance.now();
  for (const [index, clip] of clips.entries()) {
    const playback = new Playback(clip, { afterMs: index ? GAP_MS : 0 });
    signal.addEventListener("abort", () => playback.stop());
    silentAt = performance.now() + playback.endMs - playback.msAt(performance.now());
    await pause(signal, silentAt - performance.now());
  }
  table.field.clearMarks();
  const clip = await arrival(signal, upper);
  await pause(signal, silentAt + GAP_MS - SCHEDULED_MS - performance.now());
  return new Playback(clip, { afterMs: Math.max(silentAt + GAP_MS - performance.now(), 100) });
}

/**
 * A lower half at a shorter pace: its last sounds, and less of the one that is held.
 * @param {Clip} clip
 * @param {Pace} pace
 * @returns {Clip}
 */
function shortened(clip, { lower_sounds, hold_ms }) {
  if (hold_ms === null || !clip.starts_ms.length) return clip;
  const starts = clip.starts_ms.slice(lower_sounds ? -lower_sounds : 0);
  const [fromMs, toMs] = [starts[0], Math.min(starts[starts.length - 1] + hold_ms, clip.end_ms)];
  return {
    ...clip,
    starts_ms: starts.map((ms) => ms - fromMs),
    end_ms: toMs - fromMs,
    buffer: clip.buffer && excerpt(clip.buffer, fromMs, toMs),
  };
}

/**
 * @param {AudioBuffer} buffer
 * @param {number} fromMs
 * @param {number} toMs
 */
function excerpt(buffer, fromMs, toMs) {
  const { sampleRate } = buffer;
  const [from, to] = [fromMs, toMs].map((ms) => Math.round((ms * sampleRate) / 1000));
  const samples = buffer.getChannelData(0).slice(from, to);
  const fade = Math.min(FADE_S * sampleRate, samples.length);
  for (let n = 0; n < fade; n += 1) {
    samples[n] *= n / fade;
    samples[samples.length - 1 - n] *= n / fade;
  }
  const part = new AudioBuffer({ length: samples.length, sampleRate });
  part.copyToChannel(samples, 0);
  return part;
}
