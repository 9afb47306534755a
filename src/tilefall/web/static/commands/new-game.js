// The New game dialog's Play and Solve, and its tabs Today, Generate and Paste.

import { ask, search } from "../backend/api.js";
import { latest } from "../backend/latest.js";
import { focusBoard, randomId } from "../browser/dom.js";
import { chooseFile, imageOf, textOf } from "../browser/files.js";
import { editRules, generatorFor, generatorLike, tidyRules } from "../state/forms.js";
import { withPastedText } from "../state/forms.js";
import { boardOf, newGame } from "../state/game.js";
import { hasMenu } from "../state/initial.js";
import { isSettled } from "../state/picture.js";
import { set, state, whenever } from "../store.js";
import { closeDialog, showTab } from "./dialogs.js";
import { openGame } from "./game-changes.js";
import { expectWithin } from "./messages.js";
import { dropLink, gameOf } from "./opening.js";
import { paintedGame } from "./paint.js";
import { gameFromPicture, takePicture } from "./picture.js";
import { chooseBoard } from "./play.js";
import { chosenRecentGame } from "./recent.js";

const starting = latest();

/** Any change of mind gives up the game that was being made. */
export function watchNewGame() {
  whenever(
    ({ dialog, tab, generator, paste, daily }) => [dialog, tab, generator, paste, daily],
    starting.cancel,
  );
}

/** @type {(text: string, action: string, request: object, signal: AbortSignal) => Promise<Board[]>} */
async function made(text, action, request, signal) {
  set({ dialogMessage: { text, tone: "busy" } });
  return (await expectWithin(6, search(action, request, signal))).boards;
}

function localDate() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/**
 * The game that each tab gives, with notices of what was skipped.
 * @type {Record<Tab, (signal: AbortSignal) => Promise<{game: Game, notices?: string[]}>>}
 */
const SOURCES = {
  async today(signal) {
    const request = { rules: state.daily, date: localDate() };
    return { game: gameOf(await made("Making today's puzzle…", "daily", request, signal)) };
  },
  async generate(signal) {
    const { rules, size, level } = state.generator;
    const request = { rules: tidyRules(rules), size: size.split("x").map(Number), level };
    const boards = await made("Making a puzzle…", "generate", request, signal);
    return { game: newGame(randomId(), boards) };
  },
  async paste(signal) {
    const { text, rules } = state.paste;
    if (!text.trim()) throw new Error("Paste a board first, or open a file.");
    const request = { text, rules: tidyRules(rules) };
    const { boards, notices, hidesSolver } = await ask("parse", request, signal);
    return { game: hidesSolver ? gameOf(boards, true) : newGame(randomId(), boards), notices };
  },
  picture: async () => ({ game: gameFromPicture() }),
  paint: async () => ({ game: paintedGame() }),
  recent: async () => ({ game: chosenRecentGame() }),
};

/** @param {Partial<Game>} how */
function start(how) {
  return starting.run(async (signal) => {
    const { game, notices = [] } = await SOURCES[state.tab](signal);
    await openGame(game.playtest ? game : { ...game, ...how }, signal);
    dropLink();
    // A choice of rules holds for one paste, so that it cannot misread the next.
    set({ paste: { ...state.paste, rules: "" } });
    closeDialog();
    focusBoard();
    if (!notices.length) return;
    const text = `Note: ${notices.join("; ")}. ${state.position?.briefing}`;
    set({ message: { text, tone: "" } });
  });
}

/** @param {string} text */
function takeText(text) {
  set({ paste: { text, rules: "" } });
  showTab("paste");
}

/** @type {(fields: Partial<State["generator"]>) => void} */
const setGenerator = (fields) => set({ generator: { ...state.generator, ...fields } });

/** @type {(edit: {base?: string, changes?: string}) => void} */
function editPasteRules(edit) {
  set({ paste: { ...state.paste, rules: editRules(state.menu, state.paste.rules, edit) } });
}

/** @type {(state: State) => boolean} */
const canStart = (now) => now.tab !== "picture" || isSettled(now);

/** @type {Record<string, Command>} */
export const newGameCommands = {
  start: { enabled: canStart, run: () => start({}) },
  startSolving: { enabled: canStart, run: () => start({ following: true }) },
  nextBoard: {
    run() {
      const { game, menu } = state;
      if (!game) return;
      if (game.index + 1 < game.boards.length) return chooseBoard(game.index + 1);
      set({ generator: generatorLike(menu, boardOf(game)) });
      showTab("generate");
    },
  },
  daily: { run: (daily) => set({ daily }) },
  generatorRules: { run: (base) => setGenerator(generatorFor(state.menu, state.generator, base)) },
  generatorChanges: {
    run: (changes) =>
      setGenerator({ rules: editRules(state.menu, state.generator.rules, { changes }) }),
  },
  generatorSize: { run: (size) => setGenerator({ size }) },
  generatorLevel: { run: (level) => setGenerator({ level }) },
  pasteText: { run: (text) => set({ paste: withPastedText(state.paste, text) }) },
  pasteRules: { run: (base) => editPasteRules({ base }) },
  pasteChanges: { run: (changes) => editPasteRules({ changes }) },
  chooseBoardFile: { run: () => chooseFile("board-file") },
  takeText: { enabled: hasMenu, run: takeText },
  /** A picture or a text, whatever its name says. */
  takeFile: {
    enabled: hasMenu,
    async run(file) {
      if (file.type.startsWith("image/") || (await imageOf(file))) await takePicture(file);
      else takeText(await textOf(file));
    },
  },
};
