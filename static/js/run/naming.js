/** See a face, name its kimariji: by choosing, or by typing kana or romaji. */

import { el } from "../dom.js";
import { keyPressed } from "../field-keys.js";
import { t } from "../messages.js";
import { soundStrip } from "../sound-strip.js";
import { spelled, tongue } from "../spelling.js";
import { torifuda } from "../torifuda.js";
import { foldTyped } from "../typed.js";
import { button, inputOf, onClick, onPress } from "./buttons.js";
import { mnemonic, opening, verdict } from "./explain.js";
import { feedback, resumed } from "./feedback.js";
import { line, setPanel, setStage } from "./screen.js";
import { answerBox, namingPrompt, onEnter } from "./typing.js";
import { until, whenHidden } from "./waiting.js";

/** @import { Card, Naming } from "../types.js" */
/** @import { Task } from "./queue.js" */
/** @import { Sitting } from "./sitting.js" */
/** @typedef {{touched?: number, typed?: string, event?: Event}} Named No event: interrupted. */

/**
 * @param {Sitting} sitting
 * @param {Task<Naming>} task
 * @param {AbortSignal} signal
 */
export async function playNaming(sitting, task, signal) {
  if (document.hidden) await resumed(signal, "pause.away");
  const { step, plan } = task;
  const card = plan.cards[step.card];
  const show = (/** @type {boolean} */ telling) => {
    const face = torifuda(card, { telling, romaji: sitting.run.romaji_opacity });
    setStage(el("div", { class: "single" }, face));
  };
  show(false);
  const shownAt = performance.now();
  const choices = step.choices.map((id) => plan.cards[id]);
  /** @type {Named} */
  const { touched, typed, event } = await until(signal, (done, scope) => {
    whenHidden(scope, () => done({}));
    const skip = button(t("naming.skip"), { quiet: true });
    onClick(skip, scope, (event) => done({ event }));
    if (choices.length) offerChoices(choices, sitting.romaji, skip, done, scope);
    else offerTyping(card, skip, done, scope);
  });
  if (!event) {
    sitting.spoil(task);
    await resumed(signal, "pause.spoiled");
    return;
  }

  const verdicts = plan.verdicts[task.question ?? 0];
  const written = typed && (verdicts.spellings.includes(foldTyped(typed)) ? "right" : "wrong");
  const outcome = written || verdicts.on_time[touched ?? 0];
  const answerMs = Math.min(event.timeStamp - shownAt, 3_600_000);
  sitting.answer(task, { touched, typed, answer_ms: answerMs, input: inputOf(event) }, outcome);

  const correct = sitting.isCorrect(outcome);
  const said = typed ?? (touched && opening(plan.cards[touched], sitting.romaji));
  const kimariji = opening(card, sitting.romaji, step.length);
  show(true);
  await feedback(signal, {
    waits: !correct,
    words: [
      verdict(t(correct ? "naming.right" : "naming.wrong", { kimariji }), correct),
      soundStrip(card, { length: step.length, romaji: sitting.romaji }),
      !correct && said ? line(t("naming.said", { said })) : null,
      mnemonic(card),
    ],
  });
}

/**
 * @param {Card[]} choices
 * @param {boolean} romaji
 * @param {HTMLElement} skip
 * @param {(named: Named) => void} done
 * @param {AbortSignal} scope
 */
function offerChoices(choices, romaji, skip, done, scope) {
  const buttons = choices.map((card, index) => {
    const choice = el(
      "button",
      { class: "button choice", type: "button", "data-card": String(card.id) },
      el("span", tongue(card), spelled(card, card.length)),
      romaji && el("small", {}, card.romaji.slice(0, card.length).join("")),
      el("kbd", {}, String(index + 1)),
    );
    onPress(choice, scope, (event) => done({ touched: card.id, event }));
    return choice;
  });
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const card = choices[Number(keyPressed(event)) - 1];
    if (card) done({ touched: card.id, event });
  };
  addEventListener("keydown", onKey, { signal: scope });
  const list = el(
    "div",
    { class: choices[0].in_words ? "choices in-words" : "choices" },
    ...buttons,
  );
  setPanel("naming", [line(namingPrompt(choices[0]), "prompt"), list], [skip]);
}

/**
 * @param {Card} card
 * @param {HTMLElement} skip
 * @param {(named: Named) => void} done
 * @param {AbortSignal} scope
 */
function offerTyping(card, skip, done, scope) {
  const input = answerBox(card);
  const submit = (/** @type {Event} */ event) =>
    input.value.trim() && done({ typed: input.value, event });
  const check = button(t("naming.check"));
  onClick(check, scope, submit);
  onEnter(input, scope, submit);
  setPanel("naming", [line(namingPrompt(card), "prompt"), input], [skip, check]);
  input.focus();
}
