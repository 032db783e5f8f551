// The types of presenter/seam/ as they arrive in JSON. Those files say what each field means.
// `python -m scripts.scene_types` writes this file.

export type Action = { do: string } & Record<string, unknown>;

export interface Blank {
  name: string;
  label: string;
  value: string;
  choices: Array<[string, string]>;
  longest: number;
  notes: Array<string>;
}

export interface Bullets {
  block: "Bullets";
  texts: Array<string>;
}

export interface Buttons {
  block: "Buttons";
  offers: Array<Offer>;
}

export interface CardRow {
  label: string;
  groups: Array<Array<number>>;
  detail: string;
  note: string;
  captions: Array<string>;
  strong: boolean;
  number: number | null;
}

export interface CardRows {
  block: "CardRows";
  rows: Array<CardRow>;
}

export interface ChatLine {
  serial: number;
  name: string;
  text: string;
  spectator: boolean;
  mine: boolean;
}

export interface Countdown {
  left: number;
  total: number;
}

export interface Cue {
  serial: number;
  name: "alarm" | "buy" | "turn" | "vote";
}

export interface Decision {
  phase: "buy" | "draw" | "play";
  moves: Array<MoveOffer>;
  may_lay_down: boolean;
  advice: MoveOffer | null;
}

export interface Grid {
  block: "Grid";
  header: GridRow;
  rows: Array<GridRow>;
}

export interface GridRow {
  label: string;
  cells: Array<string>;
  short_label: string;
  number: number | null;
  strong: boolean;
  starred: number | null;
}

export interface Heading {
  block: "Heading";
  text: string;
}

export interface HeldCard {
  card: number;
  new: boolean;
  fits: Array<number>;
}

export interface Item {
  title: string;
  detail: string;
  offers: Array<Offer>;
  tone: "plain" | "strong" | "faint" | "good" | "turn" | "tip" | "chat" | "warning" | "alarm";
  number: number | null;
  seated: Array<string> | null;
}

export interface Items {
  block: "Items";
  items: Array<Item>;
  brief: boolean;
}

export interface Keypad {
  block: "Keypad";
  name: string;
  players: Array<KeypadPlayer>;
  first: number;
  keys: Array<KeypadKey>;
  ways_out: Array<[string, string]>;
  write_label: string;
  erase_label: string;
  number_label: string;
}

export interface KeypadKey {
  label: string;
  spoken: string;
  card: number;
  points: number;
}

export interface KeypadPlayer {
  name: string;
  written: string;
  prompt: string;
  action: Action;
}

export interface MoveOffer {
  name: string;
  label: string;
  action: Action;
  subject: string;
  note: string;
  cards: Array<Array<number>>;
  blanks: Array<Blank>;
  primary: boolean;
  chosen: boolean;
  card: number | null;
  meld: number | null;
}

export interface Offer {
  name: string;
  label: string;
  action: Action;
  subject: string;
  note: string;
  cards: Array<Array<number>>;
  blanks: Array<Blank>;
  primary: boolean;
  chosen: boolean;
}

export interface OpenContract {
  code: string;
  name: string;
  sizes: Array<number>;
}

export interface Page {
  name: string;
  title: string;
  blocks: Array<Heading | Paragraph | Bullets | SharedLink | QrCode | CardRows | Grid | Items | Buttons | RoundTable | Topic | Keypad | Shareable>;
  serial: number;
}

export interface Paragraph {
  block: "Paragraph";
  text: string;
  tone: "plain" | "strong" | "faint" | "good" | "turn" | "tip" | "chat" | "warning" | "alarm";
  apart: boolean;
}

export interface QrCode {
  block: "QrCode";
  address: string;
}

export interface Question {
  serial: number;
  text: string;
  choices: Array<Offer>;
}

export interface Remark {
  text: string;
  tone: "plain" | "strong" | "faint" | "good" | "turn" | "tip" | "chat" | "warning" | "alarm";
  serial: number;
}

export interface RoundTable {
  block: "RoundTable";
  seats: Array<Item>;
  me: number | null;
  title: string;
  note: string;
}

export interface Scene {
  place: "connecting" | "game" | "game_over" | "lobby" | "scorepad" | "tutorial" | "waiting_room";
  title: string;
  status: Remark;
  steps: Array<Offer>;
  countdown: Countdown | null;
  alarm: string;
  awaited: boolean;
  table: ShownTable | null;
  hand: ShownHand | null;
  moment: string;
  decision: Decision | null;
  undo: Offer | null;
  moves: Array<ShownMove>;
  latest: string;
  room: Page | null;
  page: Page | null;
  question: Question | null;
  reply: Remark | null;
  news: Array<Remark>;
  chat: Array<ChatLine>;
  cue: Cue | null;
  menu: Array<Offer>;
}

export interface Shareable {
  block: "Shareable";
  label: string;
  text: string;
}

export interface SharedLink {
  block: "SharedLink";
  address: string;
  text: string;
}

export interface ShownHand {
  groups: Array<Array<HeldCard | null>>;
  need: string;
  ready: boolean;
  sorts: Array<Offer>;
}

export interface ShownMeld {
  seat: number;
  cards: Array<number>;
  standing: Array<number>;
  short: string;
}

export interface ShownMove {
  serial: number;
  kind: "buy" | "deal" | "discard" | "draw" | "lay_down" | "lay_off" | "swap" | "take";
  seat: number;
  cards: Array<number>;
  drawn: number;
  seen: Array<number>;
  meld: number | null;
  onto: number | null;
  text: string;
}

export interface ShownSeat {
  name: string;
  count: number;
  score: number;
  buys: number | null;
  contract: string;
  away: boolean;
  note: string;
  cards: Array<number>;
  leads: boolean;
  bought: number | null;
}

export interface ShownTable {
  title: string;
  number: number;
  hands: number;
  goal: string;
  contracts: Array<OpenContract>;
  seats: Array<ShownSeat>;
  me: number | null;
  turn: number | null;
  scoring: string;
  score_label: string;
  melds: Array<ShownMeld>;
  stock: number;
  pile: Array<number>;
  wild: Array<number>;
}

export interface Topic {
  block: "Topic";
  title: string;
  blocks: Array<Heading | Paragraph | Bullets | SharedLink | QrCode | CardRows | Grid | Items | Buttons | RoundTable | Topic | Keypad | Shareable>;
  folded: boolean;
  tone: "plain" | "strong" | "faint" | "good" | "turn" | "tip" | "chat" | "warning" | "alarm";
}
