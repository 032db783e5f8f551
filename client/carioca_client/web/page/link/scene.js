// The types of presenter/seam/, as they arrive in JSON. Those files say what each field means.

/** @import { Card } from "../draw/faces.js" */
/** @import { MoveView } from "../draw/flights.js" */

/**
 * @typedef {{do: string} & Record<string, unknown>} Action
 * @typedef {{name: string, label: string, value: string, choices: [string, string][], longest: number}} Blank
 *
 * @typedef {object} Offer
 * @property {string} name
 * @property {string} label
 * @property {Action} action
 * @property {string} subject
 * @property {string} note
 * @property {Card[][]} cards
 * @property {Blank[]} blanks
 * @property {boolean} primary
 * @property {boolean} chosen
 *
 * @typedef {Offer & {card: Card | null, meld: number | null}} MoveOffer
 */

/**
 * @typedef {{label: string, groups: Card[][], detail: string, note: string, captions: string[], strong: boolean}} CardRow
 * @typedef {{label: string, cells: string[], short_label: string, number: number | null, strong: boolean}} GridRow
 * @typedef {{title: string, detail: string, offers: Offer[], tone: string, number: number | null}} Item
 *
 * @typedef {{block: "Heading", text: string}
 *   | {block: "Paragraph", text: string, tone: string, apart: boolean}
 *   | {block: "Bullets", texts: string[]}
 *   | {block: "CardRows", rows: CardRow[]}
 *   | {block: "Grid", header: GridRow, rows: GridRow[]}
 *   | {block: "Items", items: Item[], brief: boolean}
 *   | {block: "SharedLink", address: string, text: string}
 *   | {block: "QrCode", address: string}
 *   | {block: "Buttons", offers: Offer[]}} Block
 *
 * @typedef {{name: string, title: string, blocks: Block[], serial: number}} Page
 */

/**
 * @typedef {{name: string, count: number, score: number, buys: number | null, contract: string, note: string}} ShownSeat
 * @typedef {{card: Card, new: boolean, fits: number[]}} HeldCard
 * @typedef {{groups: (HeldCard | null)[][], need: string, ready: boolean, sorts: Offer[]}} ShownHand
 * @typedef {{phase: "draw" | "buy" | "play", moves: MoveOffer[], may_lay_down: boolean, advice: MoveOffer | null}} Decision
 *
 * @typedef {object} ShownTable
 * @property {number} number
 * @property {number} hands
 * @property {string} goal
 * @property {{code: string, name: string, sizes: number[]}[]} contracts
 * @property {ShownSeat[]} seats
 * @property {number | null} me
 * @property {number | null} turn
 * @property {"points" | "wins"} scoring
 * @property {{seat: number, cards: Card[], standing: number[]}[]} melds
 * @property {number} stock
 * @property {Card[]} pile
 * @property {Card[]} wild
 *
 * @typedef {MoveView & {serial: number, text: string}} ShownMove
 */

/**
 * @typedef {{text: string, tone: string, serial: number}} Remark
 * @typedef {{serial: number, name: string, text: string, spectator: boolean, mine: boolean}} ChatLine
 * @typedef {{serial: number, text: string, choices: Offer[]}} Question
 * @typedef {{left: number, total: number}} Countdown
 *
 * @typedef {object} Scene
 * @property {"connecting" | "lobby" | "waiting_room" | "game" | "game_over" | "tutorial"} place
 * @property {string} title
 * @property {Remark} status
 * @property {Offer[]} steps
 * @property {Countdown | null} countdown
 * @property {string} alarm
 * @property {boolean} awaited
 * @property {ShownTable | null} table
 * @property {ShownHand | null} hand
 * @property {string} moment
 * @property {Decision | null} decision
 * @property {ShownMove[]} moves
 * @property {Page | null} room
 * @property {Page | null} page
 * @property {Question | null} question
 * @property {Remark | null} reply
 * @property {Remark[]} news
 * @property {ChatLine[]} chat
 * @property {{serial: number, name: "turn" | "buy" | "vote" | "alarm"} | null} cue
 * @property {Offer[]} menu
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
