/** Talking to the server. */

import { meta } from "./dom.js";
import { t, toast } from "./messages.js";

const TIMEOUT_MS = 20_000;
const RETRY_MS = 1500;

/** The server understood, and said no. Asking again will not help. */
export class Refused extends Error {
  /**
   * @param {string} message
   * @param {number} status
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * Ask until the server answers, and read its answer. Only for requests that are safe to repeat.
 * @template Result
 * @param {string} url
 * @param {(response: Response) => Promise<Result>} read
 * @param {object} [body] Makes the request a POST: a Blob as it is, anything else as JSON.
 * @returns {Promise<Result>}
 */
export async function request(url, read, body) {
  const isFile = body instanceof Blob;
  const post = body && {
    method: "POST",
    headers: {
      "Content-Type": isFile ? body.type : "application/json",
      "X-CSRFToken": meta("csrf-token"),
    },
    body: isFile ? body : JSON.stringify(body),
  };
  for (let tries = 0; ; tries += 1) {
    try {
      const response = await fetch(url, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
      if (response.ok) return await read(response);
      if (response.status < 500) throw await refusal(response);
    } catch (error) {
      if (error instanceof Refused) throw error;
    }
    if (tries) toast(t("net.waiting"));
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

/**
 * @param {string} url
 * @param {object} [body]
 */
export function requestJson(url, body) {
  return request(url, (response) => response.json(), body);
}

/** @param {Response} response */
async function refusal(response) {
  const { error } = await response.json().catch(() => ({ error: response.statusText }));
  return new Refused(error, response.status);
}
