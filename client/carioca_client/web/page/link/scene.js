// The types that the page's modules share. Those of a scene are written from the presenter's.

/**
 * @typedef {import("./seam.js").Action} Action
 * @typedef {import("./seam.js").Blank} Blank
 * @typedef {import("./seam.js").CardRow} CardRow
 * @typedef {import("./seam.js").ChatLine} ChatLine
 * @typedef {import("./seam.js").Countdown} Countdown
 * @typedef {import("./seam.js").Decision} Decision
 * @typedef {import("./seam.js").GridRow} GridRow
 * @typedef {import("./seam.js").Item} Item
 * @typedef {import("./seam.js").Offer} Offer
 * @typedef {import("./seam.js").Page} Page
 * @typedef {import("./seam.js").Question} Question
 * @typedef {import("./seam.js").Scene} Scene
 * @typedef {import("./seam.js").ShownMove} ShownMove
 * @typedef {import("./seam.js").ShownTable} ShownTable
 * @typedef {Page["blocks"][number]} Block
 */

/**
 * What a screen or a sheet may ask of the page.
 * @typedef {object} Requests
 * @property {(action: Action) => Promise<void>} send resolves once it has been answered
 * @property {(offer: Offer) => void} choose sends it, or first asks for its blanks
 * @property {(name: string, title: string, offers: (scene: Scene) => Offer[]) => void} pickFrom
 * @property {(sheet: "menu" | "chat" | "invite" | "forget") => void} open
 */

export {};
