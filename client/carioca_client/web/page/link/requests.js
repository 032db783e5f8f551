// What the page sends. An action is repeated until it is answered, and the gateway plays it once.

import { label } from "./boot.js";

/** @import { Action } from "./scene.js" */
/** @typedef {{code: string, message: string}} Refusal */

const PATIENCE_MS = 4000;
const LONGEST_PATIENCE_MS = 16_000;
const RETRY_MS = 400;
// The gateway's own "ask again", and what a proxy in front of it says while it restarts.
const WORTH_REPEATING = [502, 503, 504];
const NO_ANSWER = { status: 504, code: "", message: "" };

export const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {number} ms */
export const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

/** @param {object} body */
export const asJson = (body) => ({
  method: "POST",
  headers: { "Content-Type": "application/json" },
  body: JSON.stringify(body),
});

/**
 * Throws if the gateway cannot be reached.
 * @param {string} path
 * @param {object} body
 * @param {number} patience
 * @returns {Promise<(Refusal & {status: number}) | null>} null if it was accepted
 */
export async function post(path, body = {}, patience = PATIENCE_MS) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), patience);
  try {
    const keepalive = path === "/here"; // a page that is closing can still say so
    const answer = await fetch(path, { ...asJson(body), keepalive, signal: limit.signal });
    if (answer.status === 401) location.reload();
    if (answer.ok) return null;
    const unworded = { code: "", message: label("unreachable") };
    return { ...(await answer.json().catch(() => unworded)), status: answer.status };
  } finally {
    clearTimeout(timer);
  }
}

/** Sends actions one at a time, in order. */
export class Outbox {
  /** @param {(refusal: Refusal) => void} onRefusal */
  constructor(onRefusal) {
    this.onRefusal = onRefusal;
    this.last = Promise.resolve();
  }

  /**
   * @param {Action} action
   * @param {string} stamp of the scene on which the guest chose it
   */
  send(action, stamp) {
    const id = randomId();
    this.last = this.last.then(() => this.deliver({ id, stamp, action }));
    return this.last;
  }

  /**
   * @private
   * @param {object} body
   */
  async deliver(body) {
    for (let patience = PATIENCE_MS; ;) {
      const sentAt = Date.now();
      const refusal = await post("/act", body, patience).catch(() => NO_ANSWER);
      if (refusal === null || refusal.code === "stale") return;
      if (!WORTH_REPEATING.includes(refusal.status)) return this.onRefusal(refusal);
      // The link may be only slow.
      if (Date.now() - sentAt >= patience) patience = Math.min(2 * patience, LONGEST_PATIENCE_MS);
      await pause(RETRY_MS);
    }
  }
}
