/** Plays a run: its tasks in order, with the next plan and clips fetched while these are played. */

import { byId, el } from "../dom.js";
import { t } from "../messages.js";
import { deliver } from "../outbox.js";
import { Refused, requestJson } from "../server.js";
import { button, continued } from "./buttons.js";
import { playLesson } from "./lesson.js";
import { leadIn } from "./listen.js";
import { playNaming } from "./naming.js";
import { playPrimer } from "./primer.js";
import { loadViews, playQuiz, views } from "./quiz.js";
import { playReading } from "./round.js";
import { line, setPage, setPanel, setProgress, setQuestion } from "./screen.js";
import { Sitting } from "./sitting.js";
import { checkSound } from "./sound-check.js";
import { arrival } from "./waiting.js";

/** @import { Notice, Plan } from "../types.js" */
/** @import { Task } from "./queue.js" */

const CLIPS_AHEAD = 6;
const PLAN_AHEAD = 10;

const { runUrl = "", summaryUrl = "" } = byId("drill").dataset;
const PLAYERS = {
  round: playReading,
  naming: playNaming,
  quiz: playQuiz,
  lesson: playLesson,
  primer: playPrimer,
  notice: playNotice,
};

let current = new AbortController();

async function play() {
  await deliver();
  const sitting = new Sitting(await requestJson(runUrl));
  const { queue } = sitting;
  let latest = sitting.run.plans[sitting.run.plans.length - 1];
  /** @type {Promise<void> | null} */
  let planning = null;
  const planMore = async () => {
    /** @type {Plan} */
    const plan = await requestJson(`${runUrl}/plans/${latest.number + 1}`, {});
    await loadViews(plan);
    queue.add(plan);
    [latest, planning] = [plan, null];
    fetchClips(sitting);
  };

  await Promise.all(sitting.run.plans.map(loadViews));
  offerUndo(sitting);
  fetchClips(sitting);
  const sounding = queue.tasks.find(hasSound);
  if (sounding) await checkSound(sitting, sounding.plan.cards, current.signal);
  while (queue.tasks.length || latest.backlog) {
    if (latest.backlog && queue.tasks.length <= PLAN_AHEAD) planning ??= planMore();
    current = new AbortController();
    const [task] = queue.tasks;
    setProgress(queue.finished / (queue.finished + queue.tasks.length + latest.backlog));
    fetchClips(sitting);
    try {
      if (task) await playTask(sitting, task, current.signal);
      else await arrival(current.signal, planning ?? Promise.resolve());
    } catch (error) {
      if (!current.signal.aborted) throw error;
    }
  }
  setProgress(1);
  setPanel("saving", [line(t("run.saving"), "prompt")]);
  sitting.finish();
  await deliver();
  location.replace(summaryUrl);
}

/**
 * @param {Sitting} sitting
 * @param {Task} task
 * @param {AbortSignal} signal
 */
function playTask(sitting, task, signal) {
  setQuestion(task.question === null ? "" : `${task.plan.number}:${task.question}`);
  const player =
    /** @type {(sitting: Sitting, task: Task, signal: AbortSignal) => Promise<void>} */ (
      PLAYERS[task.step.type]
    );
  return player(sitting, task, signal);
}

/**
 * @param {Sitting} sitting
 * @param {Task<Notice>} task
 * @param {AbortSignal} signal
 */
async function playNotice(sitting, { step }, signal) {
  const next = button(t("step.continue"), { key: t("key.space") });
  const paragraphs = t(`notice.${step.topic}`)
    .split("\n")
    .map((text) => line(text));
  setPage(el("h1", {}, t(`notice.${step.topic}.title`)), ...paragraphs);
  setPanel("notice", [], [next]);
  await continued(next, signal);
  sitting.queue.advance();
}

/** @param {Task} task */
function hasSound({ step }) {
  if (step.type === "quiz") return Boolean(views.get(step.view)?.clips);
  return step.type !== "naming" && step.type !== "notice";
}

/** @param {Sitting} sitting */
function fetchClips(sitting) {
  const clips = sitting.queue.tasks.slice(0, CLIPS_AHEAD).flatMap((task) => {
    const { step } = task;
    if (step.type === "primer") return step.kana.map((kana) => sitting.kanaClip(kana));
    if (step.type === "lesson") return [sitting.clip(step.card)];
    if (step.type === "quiz")
      return views.get(step.view)?.clips?.(sitting, { ...task, step }) ?? [];
    if (step.type !== "round") return [];
    return [...leadIn(sitting, { ...task, step }), sitting.clip(step.readings[task.turn].card)];
  });
  // A refusal is shown when its clip is needed.
  Promise.allSettled(clips);
}

/** @param {Sitting} sitting */
function offerUndo(sitting) {
  const undo = () => sitting.undo() && current.abort();
  byId("undo").addEventListener("click", undo);
  addEventListener("keydown", (event) => {
    const typing = event.target instanceof HTMLInputElement;
    if (event.code === "Backspace" && !event.repeat && !typing) undo();
  });
}

play().catch((error) => {
  const reload = el("a", { class: "button primary", href: location.pathname }, t("run.reload"));
  setPanel("failed", [line(error instanceof Refused ? error.message : t("run.failed"))], [reload]);
  if (!(error instanceof Refused)) throw error;
});
