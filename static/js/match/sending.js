/** Choosing the cards to send. */

import { byId, el, fill } from "../dom.js";
import { t } from "../messages.js";
import { button, onClick, onMainKey } from "../run/buttons.js";
import { line, setPanel } from "../run/screen.js";
import { until } from "../run/waiting.js";
import { torifuda } from "../torifuda.js";
import { cardOf } from "./arranging.js";
import { helpSwitch } from "./help.js";
import { rulingWords, settle } from "./ruling.js";

/** @import { Table } from "./table.js" */

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function send(table, signal) {
  const { field } = table;
  const { count = 0, cards = [], suggested = [], of_taken } = table.permitted.send ?? {};
  if (of_taken) return give(table, cards, signal);
  const confirm = button(t("match.send"), { key: t("key.space") });
  const advice = el("div", { class: "advice" });
  const prompt = t(count > 1 ? "match.choose_several" : "match.choose_one", { count });
  const [headline, ...rest] = rulingWords(table);
  setPanel("sending", [headline, line(prompt, "prompt"), advice, ...rest], [confirm]);

  /** @type {number[]} */
  let chosen = [];
  /** @param {number[]} wanted */
  const choose = (wanted) => {
    chosen = wanted.slice(-count);
    field.choose(chosen);
    confirm.disabled = chosen.length < count;
  };
  const advise = () => {
    const shown = helpSwitch("send").checked ? suggested : [];
    fill(advice, ...shown.map(({ text }) => line(text)));
    choose(chosen.length ? chosen : shown.map(({ card }) => card));
  };
  if (cards.length === count) choose(cards);
  advise();
  await until(signal, (done, scope) => {
    scope.addEventListener("abort", () => field.choose([]));
    helpSwitch("send").addEventListener("change", advise, { signal: scope });
    // For its arrow keys.
    field.onTouch(scope, () => {});
    onClick(field.element, scope, (event) => {
      const card = cardOf(/** @type {Element} */ (event.target).closest("button") ?? undefined);
      if (cards.includes(card)) choose([...chosen.filter((other) => other !== card), card]);
    });
    onClick(confirm, scope, done);
    onMainKey(scope, (event) => confirm.disabled || done(event));
  });
  await hand(table, chosen, signal);
}

/**
 * A fault is paid with a card that was taken, so those are spread over the field to choose from.
 * @param {Table} table
 * @param {number[]} cards
 * @param {AbortSignal} signal
 */
async function give(table, cards, signal) {
  const { run } = table;
  const confirm = button(t("teams.give"), { key: t("key.space") });
  const suggested = table.permitted.send?.suggested.map(({ card }) => card) ?? [];
  const inOrder = [...new Set([...suggested, ...cards])];
  const choices = inOrder.map((card, index) => {
    const radio = el("input", { type: "radio", name: "give", value: String(card) });
    radio.checked = !index;
    return el("label", {}, radio, torifuda(run.cards[card], { romaji: run.romaji_opacity }));
  });
  const prompt = t("teams.choose_to_give");
  const pile = el(
    "div",
    { class: "taken-pile", role: "radiogroup", "aria-label": prompt },
    ...choices,
  );
  const [headline, ...rest] = rulingWords(table);
  setPanel("sending", [headline, line(prompt, "prompt"), ...rest], [confirm]);
  // Only over the field: with two people, the edges beyond it have buttons.
  pile.style.insetBlock = getComputedStyle(table.field.element).insetBlock;
  byId("stage").append(pile);
  pile.querySelector("input")?.focus();
  await until(signal, (done, scope) => {
    scope.addEventListener("abort", () => pile.remove());
    onClick(confirm, scope, done);
    onMainKey(scope, done);
    pile.addEventListener("keydown", (event) => {
      if (!["Space", "Enter"].includes(event.code)) return;
      event.preventDefault();
      done(event);
    });
  });
  await hand(table, [Number(pile.querySelector(":checked")?.getAttribute("value"))], signal);
}

/**
 * @param {Table} table
 * @param {number[]} cards
 * @param {AbortSignal} signal
 */
async function hand(table, cards, signal) {
  setPanel("waiting", rulingWords(table));
  await table.act({ type: "send", cards }, signal);
  table.seated = true;
  await settle(table, signal);
}
