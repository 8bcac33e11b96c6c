/** A quiz is drawn by its view, a module in views/. Timing and reporting are the same for all. */

import { foldTyped } from "../typed.js";
import { inputOf } from "./buttons.js";
import { resumed } from "./feedback.js";
import { until, whenHidden } from "./waiting.js";

/** @import { Plan, Quiz } from "../types.js" */
/** @import { Task } from "./queue.js" */
/** @import { Sitting } from "./sitting.js" */

/**
 * @typedef {object} View
 * @property {(sitting: Sitting, task: Task<Quiz>, signal: AbortSignal) => Promise<void>} play
 * @property {(sitting: Sitting, task: Task<Quiz>) => Promise<unknown>[]} [clips] To fetch ahead.
 */

/**
 * @typedef {object} Given
 * @property {Event} event When the answer was given.
 * @property {string} [typed] The answer, as the quiz's `accepted` would spell it. None: a pass.
 * @property {number} [touched] The card that was chosen, where the choices are cards.
 */

const LONGEST_MS = 3_600_000;

/** @type {Map<string, View>} */
export const views = new Map();

/** @param {Plan} plan */
export async function loadViews(plan) {
  const names = new Set(plan.steps.flatMap((step) => (step.type === "quiz" ? [step.view] : [])));
  await Promise.all(
    [...names].map(async (name) => views.set(name, await import(`./views/${name}.js`))),
  );
}

/**
 * @param {Sitting} sitting
 * @param {Task<Quiz>} task
 * @param {AbortSignal} signal
 */
export async function playQuiz(sitting, task, signal) {
  if (document.hidden) await resumed(signal, "pause.away");
  await views.get(task.step.view)?.play(sitting, task, signal);
}

/**
 * Time an answer from now, report it, and move the queue on. Null if it was interrupted, in which
 * case the quiz is played again.
 * @param {Sitting} sitting
 * @param {Task<Quiz>} task
 * @param {AbortSignal} signal
 * @param {(done: (given: Given) => void, scope: AbortSignal) => void} offer
 */
export async function ask(sitting, task, signal, offer) {
  const shownAt = performance.now();
  /** @type {Given | null} */
  const given = await until(signal, (done, scope) => {
    whenHidden(scope, () => done(null));
    offer(done, scope);
  });
  if (!given) {
    sitting.spoil(task);
    await resumed(signal, "pause.spoiled");
    return null;
  }
  const { typed, touched, event } = given;
  const correct = Boolean(typed) && task.step.accepted.includes(foldTyped(typed ?? ""));
  const ms = Math.min(Math.max(event.timeStamp - shownAt, 0), LONGEST_MS);
  const facts = { typed, touched, answer_ms: ms, input: inputOf(event) };
  sitting.answer(task, facts, correct ? "right" : "wrong");
  return { correct, typed, touched, ms };
}
