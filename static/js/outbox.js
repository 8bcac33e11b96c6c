/**
 * Observations wait here until the server has them, through reloads and lost connections.
 * Each has a key of its own, under its account, so tabs and pupils never overwrite each other.
 */

import { randomId } from "./device.js";
import { meta } from "./dom.js";
import { t, toast } from "./messages.js";
import { Refused, requestJson } from "./server.js";

const BATCH = 50;
const NOT_OUR_LOGIN = [401, 403];

const account = meta("account");
const prefix = `outbox:${account}:`;
/** @type {Promise<void>} */
let sending = Promise.resolve();

/**
 * @param {{type: string, run: string} & Record<string, unknown>} observation
 * @returns {string} Its id.
 */
export function observe(observation) {
  const id = randomId();
  // Numbered rather than timed, so that a clock set back cannot reorder them.
  const place = Number(waitingKeys().at(-1)?.split(":")[2] ?? 0) + 1;
  const key = `${prefix}${String(place).padStart(9, "0")}:${id}`;
  localStorage.setItem(key, JSON.stringify({ ...observation, id, at: Date.now() }));
  deliver().catch((error) => toast(error.message));
  return id;
}

/** Resolves once nothing waits. Rejects, keeping everything, if the login has ended. */
export function deliver() {
  sending = sending.catch(() => {}).then(sendAll);
  return sending;
}

function waitingKeys() {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .sort();
}

async function sendAll() {
  for (let keys = waitingKeys(); keys.length; keys = waitingKeys())
    await send(keys.slice(0, BATCH));
}

/** @param {string[]} keys */
async function send(keys) {
  const observations = keys.flatMap((key) => JSON.parse(localStorage.getItem(key) ?? "[]"));
  try {
    await requestJson("/api/observations", { account, observations });
  } catch (error) {
    if (!(error instanceof Refused) || NOT_OUR_LOGIN.includes(error.status)) throw error;
    if (keys.length > 1) {
      // One that the server will never take must not hold back the others.
      for (const key of keys) await send([key]);
      return;
    }
    toast(t("net.refused", { reason: error.message }));
  }
  for (const key of keys) localStorage.removeItem(key);
}
