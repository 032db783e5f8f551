// What is new in a scene is said once: aloud to a screen reader, as a toast, or with a sound.

import { prose } from "./controls/prose.js";
import { speak, toast } from "./controls/toasts.js";
import { announce } from "./device/alerts.js";
import { hintIn } from "./game/game.js";
import { speaker } from "./sheets/chat.js";

/** @import { Scene } from "./link/scene.js" */

const URGENT_TONES = ["warning", "alarm"];

/** @param {Scene} scene */
export function lastSerial({ moves, news, chat, reply, cue, page }) {
  return Math.max(
    0,
    ...[...moves, ...news, ...chat, reply, cue, page].map((it) => it?.serial ?? 0),
  );
}

/**
 * @param {Scene} scene
 * @param {number} seen the last serial that has been announced
 * @param {boolean} chatOpen
 */
export function announceNews(scene, seen, chatOpen) {
  const { place, news, chat, reply, cue, page } = scene;
  for (const { serial, tone, text } of news) {
    if (serial <= seen || tone === "chat") continue;
    // A waiting room has no table on which to see what has just happened.
    const noTable = place === "waiting_room" && !page;
    if (URGENT_TONES.includes(tone) || tone === "tip" || noTable) toast("news", prose(text));
    else speak(text);
  }
  for (const line of chat) {
    if (line.serial <= seen || line.mine) continue;
    if (chatOpen) speak(`${line.name}: ${line.text}`);
    else toast("said", speaker(line), " ", line.text);
    announce("chat");
  }
  if (reply && reply.serial > seen && !hintIn(scene)) {
    toast(URGENT_TONES.includes(reply.tone) ? "refusal" : "news", prose(reply.text));
  }
  if (page?.name === "summary" && page.serial > seen) announce("result");
  else if (cue && cue.serial > seen) announce(cue.name);
}
