/** Choosing the cards to send. */

import { el, fill } from "../dom.js";
import { t } from "../messages.js";
import { button, onClick, onMainKey } from "../run/buttons.js";
import { line, setPanel } from "../run/screen.js";
import { until } from "../run/waiting.js";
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
  const { count = 0, cards = [], suggested = [] } = table.permitted.send ?? {};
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
  setPanel("waiting", rulingWords(table));
  await table.act({ type: "send", cards: chosen }, signal);
  table.seated = true;
  await settle(table, signal);
}
