// Finding and making elements. What people wrote only ever becomes a text node.

/** @typedef {Node | string | false | null | undefined} Child */

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | null | undefined>} attributes
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) made.setAttribute(name, "");
    else if (value || value === 0) made.setAttribute(name, String(value));
  }
  fill(made, ...children);
  return made;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
}

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Puts the children in that order, and leaves alone those in place: moving one drops its focus.
 * @param {Element} parent
 * @param {Element[]} children
 */
export function arrange(parent, children) {
  for (const old of [...parent.children]) if (!children.includes(old)) old.remove();
  children.forEach((child, at) => {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  });
}

/** @type {Map<string, Node>} */
const drawings = new Map();

/**
 * A picture from this program's own SVG markup, which is parsed once.
 * @param {string} box
 * @param {string} markup
 */
export function drawing(box, markup) {
  let parsed = drawings.get(markup);
  if (!parsed) {
    const holder = document.createElement("div");
    // eslint-disable-next-line no-restricted-properties -- the markup is never a user's
    holder.innerHTML = `<svg viewBox="${box}" aria-hidden="true">${markup}</svg>`;
    parsed = holder.children[0];
    drawings.set(markup, parsed);
  }
  return parsed.cloneNode(true);
}
