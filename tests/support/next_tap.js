// Where a player would tap next, from what is on screen alone.
// They lay down and off when they can, now and then take or buy, and discard their last card.

const ANSWER_MS = 3000;
const DOUBLE_TAP = { ms: 1050, px: 26 };
const SPOTS = [0.5, 0.15, 0.85].flatMap((across) => [0.5, 0.2, 0.8].map((down) => [across, down]));

let last = { x: NaN, y: NaN, screen: "", time: -Infinity };

const isShown = (element) => element.getClientRects().length > 0;

function look() {
  const { place, phase, moment, link } = document.body.dataset;
  const sheet = [...document.querySelectorAll("[role=dialog]")].find((it) => it.offsetHeight);
  const all = (selector) => [...(sheet ?? document).querySelectorAll(selector)].filter(isShown);
  const picked = all("[data-do=pick][aria-pressed=true]")[0];
  const screen = [moment, phase, sheet?.dataset.sheet, picked?.dataset.card].join();
  return { place, phase, moment, link, sheet, all, picked, screen };
}

function choose({ phase, moment, sheet, all, picked }) {
  const control = (...names) => names.flatMap((name) => all(`[data-do=${name}]`))[0];
  const nowAndThen = Number(moment?.split(".").at(-1)) % 11 === 4;
  if (sheet) return control("yes", "choice", "lay_down", "continue", "close");
  if (phase === "buy") return (nowAndThen && control("buy")) || control("pass");
  if (phase === "draw") return (nowAndThen && all("[data-do=take].lit")[0]) || control("draw");
  if (phase !== "play") return undefined;
  if (picked) return all("[data-meld].lit")[0] ?? control("discard");
  const cards = all("[data-do=pick]");
  const fitting = cards.find((card) => card.classList.contains("fits"));
  const natural = cards.filter((card) => card.dataset.card !== "52");
  return control("lay_down", "lay_off_all") ?? fitting ?? natural.at(-1) ?? cards[0];
}

/** A point of it that nothing covers, and that would not be taken for a double tap. */
function spotOn(element) {
  element.scrollIntoView({ block: "nearest" });
  const box = element.getBoundingClientRect();
  const recent = performance.now() - last.time < DOUBLE_TAP.ms;
  return SPOTS.map(([across, down]) => ({
    x: Math.round(box.x + box.width * across),
    y: Math.round(box.y + box.height * down),
  }))
    .filter(({ x, y }) => !(recent && Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.px))
    .find(({ x, y }) => element.contains(document.elementFromPoint(x, y)));
}

/** {what, x, y}; "over" at the end of the game; or null while there is nothing to tap. */
window.nextTap = async () => {
  const began = performance.now();
  while (performance.now() - began < ANSWER_MS) {
    const seen = look();
    if (seen.place === "game_over" && !seen.sheet) return "over";
    const element = seen.link === "up" && choose(seen);
    if (!element) return null;
    const unanswered = seen.screen === last.screen || seen.all(".sent").length > 0;
    const waiting = unanswered && performance.now() - last.time < ANSWER_MS;
    const spot = !waiting && !element.hasAttribute("aria-disabled") && spotOn(element);
    if (spot) {
      last = { ...spot, screen: seen.screen, time: performance.now() };
      return { what: element.dataset.do ?? "meld", ...spot };
    }
    await new Promise((resume) => setTimeout(resume, 10));
  }
  return null;
};
