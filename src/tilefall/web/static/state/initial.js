// The state before anything is loaded. types.d.ts says what each field means.

import { blankPainting } from "./painting.js";
import { newLevelSet } from "./level-set.js";

/** @returns {State} */
export function initialState() {
  return {
    menu: { rules: {}, brushes: [], daily: [], maxSide: 1, maxMoves: 1, boards: [], whySlow: "" },
    game: null,
    position: null,
    steps: [],
    step: null,
    hand: { cursor: [0, 0], pointed: null, held: null },
    solver: "off",
    longerSeconds: null,
    searchFailure: null,
    isSlow: false,
    isMarking: false,
    message: null,
    announcement: "",
    dialog: null,
    tab: "generate",
    dialogMessage: null,
    typing: null,
    generator: { rules: "samegame", size: "10x10", level: "easy" },
    paste: { text: "", rules: "" },
    daily: "former",
    recent: { rows: [], chosen: null },
    picture: null,
    image: null,
    levelSet: newLevelSet(blankPainting("samegame", [15, 15])),
    brush: "red",
    paintCursor: [0, 0],
    analysis: null,
    reanalysis: null,
    saved: { game: true, levelSet: true },
    isPersistent: false,
    offline: null,
    waits: {},
  };
}

/** @type {(state: State) => boolean} */
export const hasMenu = ({ menu }) => Object.keys(menu.rules).length > 0;

/** @type {(state: State, tab: Tab) => boolean} */
export const showsTab = (state, tab) => state.dialog === "new" && state.tab === tab;
