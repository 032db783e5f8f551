// Rebuilding a scene from the last one and what changed. web/http/patches.py gives the format.

const GONE = "-";

/** @param {unknown} value */
const isPlain = (value) => value === null || typeof value !== "object";

/**
 * The new value. It shares with the old one, which is left as it was, all that did not change.
 * @param {any} old
 * @param {any} patch
 * @returns {any}
 */
export function patched(old, patch) {
  if (isPlain(patch)) return patch;
  if (Array.isArray(patch)) return patchedList(Array.isArray(old) ? old : [], patch);
  const fields = isPlain(old) || Array.isArray(old) ? {} : { ...old };
  for (const [name, change] of Object.entries(patch)) {
    if (name === GONE) for (const gone of change) delete fields[gone];
    else fields[name] = patched(fields[name], change);
  }
  return fields;
}

/**
 * @param {any[]} old
 * @param {any[]} pieces
 */
function patchedList(old, pieces) {
  const both = [...old];
  for (const piece of pieces) {
    if (isPlain(piece)) both.push(piece);
    else if (Array.isArray(piece)) both.push(...old.slice(piece[0], piece[0] + piece[1]));
    else {
      const [[like, change]] = Object.entries(piece);
      both.push(patched(both[Number(like)], change));
    }
  }
  return both.slice(old.length);
}
