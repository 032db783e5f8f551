// The step-through: its controls, playing by itself, and keeping the reader's place.

import { byId } from "../../../drawing/elements.js";
import { Board } from "./board.js";
import {
  atTheEnd,
  keep,
  lastPlace,
  mistakesSeenBy,
  nextMistake,
  retrying,
  startingCursor,
  stepped,
} from "./cursor.js";
import { game } from "./game.js";
import { offerChoices, showReviews } from "./retry.js";
import { retellHands } from "./sentences.js";

/** @import { Cursor } from "./cursor.js" */

const MOVE_MS = 1200;
const RESULT_MS = 4000;

const handMenu = /** @type {HTMLSelectElement} */ (byId("hand"));
const eyesMenu = /** @type {HTMLSelectElement} */ (byId("eyes"));
const seek = /** @type {HTMLInputElement} */ (byId("seek"));
const board = new Board();

let cursor = startingCursor();
let playing = 0;

function draw() {
  const { hand, place, eyes, retry } = cursor;
  const mistakes = mistakesSeenBy(eyes);
  handMenu.selectedIndex = hand;
  const mistake = retry === null ? null : game.retries[retry];
  eyesMenu.selectedIndex = (mistake?.seat ?? eyes ?? -1) + 1;
  seek.max = String(lastPlace(hand));
  seek.value = String(place);
  const { moves } = game.hands[hand];
  byId("place").textContent = `${Math.min(place, moves)}/${moves}`;
  byId("play").textContent = byId("play").dataset[playing ? "stop" : "play"] ?? "";
  byId("mistake").hidden = !mistakes.length;
  handMenu.hidden = byId("controls").hidden = retry !== null;
  byId("retry-hand").hidden = byId("retry").hidden = retry === null;
  if (retry === null || !mistake) return board.draw(hand, place, eyes);
  byId("retry-count").textContent = `${mistakes.indexOf(retry) + 1}/${mistakes.length}`;
  byId("retry-hand").textContent = handMenu.value;
  offerChoices(mistake);
  board.draw(hand, place, mistake.seat, mistake.seat);
}

/**
 * @param {Partial<Cursor>} change
 * @param {boolean} play
 */
function go(change, play = false) {
  const before = cursor;
  cursor = { ...cursor, retry: null, ...change };
  const { hand, place, eyes } = cursor;
  clearTimeout(playing);
  const wait = place > game.hands[hand].moves ? RESULT_MS : MOVE_MS;
  playing = play && !atTheEnd(cursor) ? setTimeout(() => go(stepped(cursor, 1), true), wait) : 0;
  draw();
  if (eyes !== before.eyes) {
    retellHands(eyes);
    showReviews(eyes);
  }
  if (hand === before.hand && place === before.place + 1) board.animate(hand, place, eyes);
  keep(cursor);
}

/** @param {Partial<Cursor>} change */
function tryAgain(change) {
  go(change);
  byId("stepper").scrollIntoView({ block: "nearest" });
  byId("question").focus({ preventScroll: true });
}

byId("back").onclick = () => go(stepped(cursor, -1));
byId("forward").onclick = () => go(stepped(cursor, 1));
byId("first").onclick = () => go({ place: 0 });
byId("last").onclick = () => go({ place: lastPlace(cursor.hand) });
byId("play").onclick = () => {
  if (playing) go({});
  else go(atTheEnd(cursor) ? { hand: 0, place: 0 } : stepped(cursor, 1), true);
};
seek.oninput = () => go({ place: Number(seek.value) });
handMenu.onchange = () => go({ hand: handMenu.selectedIndex, place: 0 });
eyesMenu.onchange = () => {
  go({ eyes: eyesMenu.selectedIndex ? eyesMenu.selectedIndex - 1 : null }, Boolean(playing));
};

byId("mistake").onclick = byId("next-mistake").onclick = () => tryAgain(nextMistake(cursor, 1));
byId("previous-mistake").onclick = () => tryAgain(nextMistake(cursor, -1));
byId("close-retry").onclick = () => {
  go({});
  byId("forward").focus({ preventScroll: true });
};
for (const button of document.querySelectorAll("button")) {
  if (!button.dataset.retry) continue;
  const retry = Number(button.dataset.retry);
  button.onclick = () => tryAgain({ ...retrying(retry), eyes: game.retries[retry].seat });
}

// Left and right always step, even from a menu. Up and down are left for the menus.
addEventListener("keydown", (event) => {
  const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
  if (key === "Escape" && cursor.retry !== null) byId("close-retry").click();
  if (!["ArrowLeft", "ArrowRight"].includes(key)) return;
  if (altKey || ctrlKey || metaKey || shiftKey) return;
  event.preventDefault();
  const by = key === "ArrowLeft" ? -1 : 1;
  go(cursor.retry === null ? stepped(cursor, by) : nextMistake(cursor, by));
});

for (const part of document.querySelectorAll(".with-script")) part.removeAttribute("hidden");
byId("no-script").hidden = true;
retellHands(cursor.eyes);
draw();
