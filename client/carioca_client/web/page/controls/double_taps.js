// The second of two quick taps on one spot does nothing: what lies there may have just changed.

const DOUBLE_MS = 500;
// An older hand's double tap is slower, and must not press a control that has only just appeared.
const SLOW_DOUBLE_MS = 1000;
const SAME_SPOT_PX = 24;

/** @typedef {{x: number, y: number, time: number, control: Element | null}} Tap */

/**
 * @param {Tap} first
 * @param {Tap} second
 */
function isDouble(first, second) {
  const sameSpot = Math.hypot(second.x - first.x, second.y - first.y) < SAME_SPOT_PX;
  const sameControl = first.control === second.control;
  const bothCards = [first, second].every((tap) => tap.control?.matches('[data-do="pick"]'));
  if (!sameSpot || (bothCards && !sameControl)) return false;
  return second.time - first.time < (sameControl ? DOUBLE_MS : SLOW_DOUBLE_MS);
}

export function ignoreDoubleTaps() {
  /** @type {Tap | null} */
  let last = null;
  /** @param {MouseEvent} event */
  const filter = (event) => {
    const target = /** @type {Element} */ (event.target);
    const fromKeyboard = event.detail === 0;
    if (fromKeyboard || target.closest("input, select, label, [data-repeats]")) {
      last = null;
      return;
    }
    const control = target.closest("button, a, summary");
    const tap = { x: event.clientX, y: event.clientY, time: event.timeStamp, control };
    if (last && isDouble(last, tap)) {
      event.stopImmediatePropagation();
      event.preventDefault();
    } else last = tap;
  };
  addEventListener("click", filter, { capture: true });
  // A key that is held down would press whatever takes the focus next.
  addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );
}
