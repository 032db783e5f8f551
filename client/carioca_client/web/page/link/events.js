// Reading an event stream that is opened by POST, which the browser's own EventSource cannot do.

import { asJson } from "./requests.js";

const EVENT = /^event: (.*)\ndata: ([^]*)$/;

/**
 * Ends when the stream does, and throws if it is refused, broken or aborted.
 * @param {object} opening
 * @param {AbortSignal} signal
 * @param {() => void} onBytes called as anything arrives, even a part of an event
 * @param {(name: string, data: any) => void} onEvent
 */
export async function readEvents(opening, signal, onBytes, onEvent) {
  const answer = await fetch("/events", { ...asJson(opening), signal });
  if (answer.status === 401) return onEvent("reload", {});
  if (!answer.ok || !answer.body) throw new Error(`the stream was refused: ${answer.status}`);
  const [reader, decoder] = [answer.body.getReader(), new TextDecoder()];
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    if (signal.aborted) return;
    onBytes();
    const events = (unfinished + decoder.decode(piece.value, { stream: true })).split("\n\n");
    unfinished = events.pop() ?? "";
    for (const text of events) {
      const [, name, data] = EVENT.exec(text) ?? [];
      if (name) onEvent(name, JSON.parse(data));
    }
  }
}
