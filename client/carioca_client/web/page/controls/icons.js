// Line icons, 24 by 24, by the name of what they stand for.

import { drawing } from "../../../drawing/elements.js";

const RING = "M12 3a9 9 0 1 0 0 18a9 9 0 1 0 0-18";

/** @type {Record<string, string>} */
const STROKES = {
  menu: "M4 6H20M4 12H20M4 18H20",
  close: "M6 6L18 18M18 6L6 18",
  next: "M9 5L16 12 9 19",
  more: "M5 11.5V12.5M12 11.5V12.5M19 11.5V12.5",
  seat: "M12 20V5M5 12L12 5 19 12",
  remove: "M4 7H20M9 7V4H15V7M6 7L7 20H17L18 7",
  help: `${RING}M9 9.5C9 6 15 6 15 9.5C15 12 12 11.5 12 14M12 17V17.2`,
  melds: "M3 6H12V19H3ZM12 6H16V19H12M16 6H21V19H16",
  propose: "M4 14H20V20H4ZM8 14V4H16V14M10 9L11.5 10.5 14 7",
  settings: "M4 7H20M4 17H20M9 4V10M15 14V20",
  rulesets: "M4 6H5M9 6H20M4 12H5M9 12H20M4 18H5M9 18H20",
  put_away: "M3 4H21V9H3ZM5 9V20H19V9M10 13H14",
  tables: "M10 4a6 6 0 1 0 0 12a6 6 0 1 0 0-12M14.5 14.5L20 20",
  standings: "M3 20V12H9V20M9 20V5H15V20M15 20V15H21V20M2 20H22",
  results: "M4 5H20V20H4ZM4 10H20M8 3V7M16 3V7",
  unfinished: "M6 3H18M6 21H18M7 3C7 11 17 13 17 21M17 3C17 11 7 13 7 21",
  organise: "M20 14A8.5 8.5 0 1 1 10 4A7 7 0 0 0 20 14",
  review: "M4 20H20M7 16V11M12 16V5M17 16V9",
  say: "M4 5H20V16H11L7 20V16H4Z",
  send: "M4 12L20 4 15 20 11 13ZM11 13L20 4",
  hint: "M9 17V15C5 12 5 3 12 3S19 12 15 15V17ZM10 21H14",
  scores: "M7 4H17V10a5 5 0 0 1-10 0ZM7 6H3Q3 12 7 12M17 6H21Q21 12 17 12M12 15V20M8 20H16",
  summary: "M6 3H18V21H6ZM9 8H15M9 12H15M9 16H12",
  rules: "M12 6Q8 3 3 5V19Q8 17 12 20Q16 17 21 19V5Q16 3 12 6V20",
  discards: "M9 3H20V18H9ZM5 6V21H16",
  history: `${RING}M12 7V12L15 14`,
  sort: "M7 20V4M3 8L7 4 11 8M17 4V20M13 16L17 20 21 16",
  pause: "M8 5V19M16 5V19",
  replay: "M7 4L19 12 7 20Z",
  chosen: "M4 13L9 18 20 6",
  retire: "M5 21V4H19L16 9 19 14H5",
  leave: "M10 4H4V20H10M9 12H21M17 8L21 12 17 16",
  rematch: "M20 12a8 8 0 1 1-3-6M18 2V7H13",
  invite: "M4 4H10V10H4ZM14 4H20V10H14ZM4 14H10V20H4ZM14 14H17V17H20V20M14 20H16",
  sound: "M4 9H8L13 5V19L8 15H4ZM17 8Q20 12 17 16",
  vibration: "M8 4H16V20H8ZM4 9V15M20 9V15",
  language: `${RING}M3 12H21M12 3Q4 12 12 21Q20 12 12 3`,
  person: "M12 4a4 4 0 1 0 0 8a4 4 0 1 0 0-8M4 21Q4 15 12 15T20 21",
  tutorial: "M2 9L12 4 22 9 12 14ZM6 11V17Q12 21 18 17V11",
  join_by_code: "M5 11H19V21H5ZM8 11V7a4 4 0 0 1 8 0V11",
  large_cards: "M5 3H19V21H5ZM8.5 17L12 7 15.5 17M9.7 14H14.3",
  four_colours:
    "M12 3L15.5 6.5 12 10 8.5 6.5ZM12 14L15.5 17.5 12 21 8.5 17.5ZM6.5 8.5L10 12 6.5 15.5 3 12ZM17.5 8.5L21 12 17.5 15.5 14 12Z",
  voice:
    "M9 5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 1 0 0-7M2 20Q2 15 9 15T16 20M16.5 6Q18 8.5 16.5 11M19.5 4Q22.5 8.5 19.5 13",
  create: "M12 5V19M5 12H19",
  undo: "M8 4L3 9 8 14M3 9H15a5.5 5.5 0 0 1 0 11H9",
  copy: "M9 9H20V20H9ZM5 15H4V4H15V5",
  share: "M12 15V3M8 7L12 3 16 7M8 11H5V21H19V11H16",
  host: "M3 11L12 3 21 11M5.5 9V20H18.5V9M10 20V14H14V20",
  phones: "M7 3H17V21H7ZM11 18H13",
  own_phone: "M7 3H17V21H7ZM9.5 12H14.5M12 9.5V14.5",
  people:
    "M9 5a3.5 3.5 0 1 0 0 7a3.5 3.5 0 1 0 0-7M2 20Q2 15 9 15T16 20M16 5.5a3.2 3.2 0 0 1 0 6M19 15.5Q22 16.5 22 20",
  backups: "M12 3L20 6V12Q20 18 12 21Q4 18 4 12V6ZM8.5 12L11 14.5 15.5 9.5",
  save: "M6 3H18V21L12 16 6 21Z",
  stop_hosting: "M12 3V12M7 6a8 8 0 1 0 10 0",
  scorepad: "M4 20L5 15 16 4 20 8 9 19ZM14 6L18 10",
  log: "M12 3V15M7 10L12 15 17 10M4 20H20",
};

/** Names that share another's icon. @type {Record<string, string>} */
const ALIASES = {
  arrives: "create",
  correct: "scorepad",
  departs: "leave",
  drop_out: "leave",
  end_evening: "chosen",
  enrol: "people",
  far: "language",
  finish: "chosen",
  games_played: "results",
  i_am: "person",
  prepare: "create",
  private: "join_by_code",
  real_tables: "scorepad",
  sheet: "scores",
  strike: "remove",
  unencrypted: "phones",
  wait: "unfinished",
};

/** @param {string} name */
export const hasIcon = (name) => name in STROKES || name in ALIASES;

/** @param {string} name */
export function icon(name) {
  return drawing(
    "0 0 24 24",
    `<path class="icon" d="${STROKES[ALIASES[name] ?? name] ?? STROKES.next}"/>`,
  );
}
