/** The bows that open and close a match. */

import { byId, el } from "../dom.js";
import { t } from "../messages.js";
import { button, continued } from "../run/buttons.js";
import { line, setPanel } from "../run/screen.js";
import { pause } from "../run/waiting.js";
import { rulingWords } from "./ruling.js";

/** @import { Child } from "../dom.js" */
/** @import { Table } from "./table.js" */

const BOW_MS = 1300;

/**
 * The opening bow or, in a match taken up again, a moment to look the field over.
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function takeSeat(table, signal) {
  if (table.state.last) {
    const resume = button(t("match.resume"), { key: t("key.space") });
    setPanel("resume", rulingWords(table), [resume]);
    await continued(resume, signal);
  } else {
    const words = [
      line(t("match.bow.open"), "prompt"),
      line(t("match.how_to_take"), "hint"),
      line(t("match.keys"), "hint with-keyboard"),
    ];
    await bow("bow", words, t("match.greeting"), signal);
  }
  table.seated = true;
}

/**
 * @param {Table} table
 * @param {AbortSignal} signal
 */
export async function close(table, signal) {
  const { result } = table.state;
  if (result) {
    await bow("over", [line(result, "result"), ...rulingWords(table)], t("match.thanks"), signal);
  }
  location.replace(byId("drill").dataset.afterUrl ?? "");
  await new Promise(() => {});
}

/**
 * @param {string} state
 * @param {Child[]} words
 * @param {string} said
 * @param {AbortSignal} signal
 */
async function bow(state, words, said, signal) {
  const bowing = button(t("match.bow"), { key: t("key.space") });
  setPanel(state, words, [bowing]);
  await continued(bowing, signal);
  const veil = el("div", { class: "bow", role: "status" }, el("p", {}, said));
  byId("stage").append(veil);
  setPanel("waiting", words);
  await pause(signal, BOW_MS).finally(() => veil.remove());
}
