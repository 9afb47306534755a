// The tab Paint: the canvas, the level's fields, and the set of levels with its file.

import { ask, search } from "../backend/api.js";
import { pause } from "../backend/latest.js";
import { chooseFile, download, textOf } from "../browser/files.js";
import { editRules, typeNumber } from "../state/forms.js";
import { PAINTED, boardOf, levelOf, newGame } from "../state/game.js";
import { showsTab } from "../state/initial.js";
import { addLevel, appendLevels, levelTitle, levelsOf, moveLevel } from "../state/level-set.js";
import { removeLevel, repaint, show, shownPainting, travel } from "../state/level-set.js";
import { shownMoves } from "../state/level.js";
import { brushesFor, cellsOutside, gridOf, paint, paintedBoard } from "../state/painting.js";
import { chosenBrush, paintingOf, withRules } from "../state/painting.js";
import { cellWithin, checksum, count, tileCount } from "../state/values.js";
import { cellWords } from "../state/words.js";
import { savedLevelSet, saveLevelSet } from "../storage/level-set.js";
import { timeAfter } from "../storage/local.js";
import { set, state, whenever } from "../store.js";
import { showTab } from "./dialogs.js";
import { expectWithin, reasonOf } from "./messages.js";
import { askForPersistence } from "./persistence.js";
import { hasGame } from "./play.js";

const QUIET_MILLISECONDS = 300; // without a change, so that a stroke is one analysis

const painting = () => shownPainting(state.levelSet);

/** Take over the set that another tab has saved since. Returns whether one has. */
export function adoptNewerLevelSet() {
  const stored = savedLevelSet();
  if (!stored || stored.touched <= state.levelSet.touched) return false;
  set({ levelSet: stored });
  return true;
}

/**
 * The one way in which the set changes. An edit was meant for the levels that this tab showed, so
 * it is dropped if another tab has changed them.
 * @param {(set: LevelSet) => LevelSet} edit
 */
function changeLevelSet(edit) {
  if (adoptNewerLevelSet()) {
    const text = "Another tab had changed these levels. Here they are, so do that again.";
    return set({ dialogMessage: { text, tone: "no" } });
  }
  const edited = edit(state.levelSet);
  if (edited === state.levelSet) return;
  const levelSet = { ...edited, touched: timeAfter(edited.touched) };
  set({ levelSet, saved: { ...state.saved, levelSet: saveLevelSet(levelSet) } });
  askForPersistence();
}

/** @type {(edited: Painting, gesture?: string) => void} */
const changePainting = (edited, gesture) =>
  changeLevelSet((levels) => repaint(levels, edited, gesture));

let strokes = 0;

/** @param {Cell[]} cells */
function paintCells(cells) {
  const color = chosenBrush(state, painting())?.color ?? null;
  set({ dialogMessage: null });
  changePainting(paint(painting(), cells, color), `stroke ${strokes}`);
}

/** @type {import("../input/board.js").BoardHandler} */
export const brush = {
  size: () => [painting().width, painting().height],
  cursor: () => cellWithin(state.paintCursor, brush.size()),
  moveCursor: (paintCursor) => set({ paintCursor }),
  press(cell) {
    strokes += 1;
    paintCells([cell]);
  },
  sweep: paintCells,
  describe() {
    const tiles = { columns: gridOf(painting()), styles: brushesFor(state.menu, painting()) };
    set({ announcement: cellWords(tiles, brush.cursor()) });
  },
};

/** @returns {Game} */
export function paintedGame() {
  const board = paintedBoard(state.menu, painting());
  if (!tileCount(board.columns)) throw new Error("Paint some tiles first.");
  return { ...newGame(PAINTED, [board]), spare: false, styles: brushesFor(state.menu, painting()) };
}

/**
 * The analysis speaks of each color by the word for its look, as no tile shows its letter.
 * @param {State} now
 */
function neededAnalysis(now) {
  if (!showsTab(now, "paint")) return null;
  const shown = shownPainting(now.levelSet);
  const names = brushesFor(now.menu, shown).map(({ color, name }) => [color, name]);
  const board = paintedBoard(now.menu, { ...shown, name: "" });
  return { board, names: Object.fromEntries(names), again: now.reanalysis };
}

export function watchPaint() {
  whenever(neededAnalysis, async ({ board, names, again }, signal) => {
    if (!tileCount(board.columns)) return set({ analysis: null });
    /** @type {(headline: Message) => void} */
    const tell = (headline) => set({ analysis: { headline, lines: [], longer: null } });
    tell({ text: "Checking the level…", tone: "busy" });
    await pause(QUIET_MILLISECONDS, signal);
    const seconds = again?.board === checksum(board) ? again.seconds : undefined;
    try {
      const searching = search("analysis", { board, names, seconds }, signal);
      set({ analysis: await expectWithin(4 * (seconds ?? 1.5), searching) });
    } catch (error) {
      if (!signal.aborted) tell({ text: reasonOf(error), tone: "quiet" });
    }
  });
}

/**
 * A level that the file cannot hold whole is named. The others are downloaded only on request.
 * @param {boolean} withoutFaulty
 */
async function downloadLevels(withoutFaulty) {
  const { levelSet, menu } = state;
  const levels = levelsOf(levelSet);
  const toWrite = levels.map((level) => ({ board: paintedBoard(menu, level), keys: level.keys }));
  const whole = await ask("write", { levels: toWrite });
  const causes = levels.map((level, index) => {
    const cut = cellsOutside(level).length;
    if (cut) return `its size leaves out ${count(cut, "painted tile")}`;
    return whole.faults.find((/** @type {{index: number}} */ each) => each.index === index)?.cause;
  });
  const faulty = causes.findIndex(Boolean);
  if (faulty < 0) {
    download(whole.text, "", `levels.${whole.suffix}`);
    return changeLevelSet((now) => ({ ...now, downloaded: checksum(levels) }));
  }
  const good = toWrite.filter((_, index) => !causes[index]);
  if (withoutFaulty) {
    const { text, suffix } = await ask("write", { levels: good });
    download(text, "", `levels.${suffix}`);
    const left = levels.flatMap((_, index) => (causes[index] ? levelTitle(levelSet, index) : []));
    return set({ dialogMessage: { text: `Downloaded without ${left.join(", ")}.`, tone: "no" } });
  }
  /** @type {Offer[]} */
  const offers = [{ label: `Show level ${faulty + 1}`, command: "showLevel", value: faulty }];
  if (good.length)
    offers.push({ label: `Download the other ${good.length}`, command: "downloadGood" });
  const text = `${levelTitle(levelSet, faulty)} cannot be downloaded: ${causes[faulty]}.`;
  set({ dialogMessage: { text, tone: "error", offers } });
}

/**
 * The set as boards, for a link. A level that would arrive without some tiles is named.
 * @returns {Board[]}
 */
export function wholeLevels() {
  const { levelSet, menu } = state;
  return levelsOf(levelSet).map((level, index) => {
    const board = paintedBoard(menu, level);
    const title = levelTitle(levelSet, index);
    if (cellsOutside(level).length) throw new Error(`${title} has tiles beyond its size.`);
    if (!tileCount(board.columns)) throw new Error(`${title} has no tiles.`);
    return board;
  });
}

/** The position in play, with what is left of its target. */
function copyBoard() {
  const { game, position } = state;
  if (!game || !position) return;
  const left = (position.target?.moves ?? 0) - shownMoves(levelOf(game)).length;
  const board = { ...boardOf(game), columns: position.columns, moves: left > 0 ? left : null };
  changePainting({ ...paintingOf(board, position.styles), keys: painting().keys });
}

/** @type {(side: "width" | "height", label: string) => Command} */
function sideCommand(side, label) {
  return {
    run(text) {
      const rule = { field: side, label, most: state.menu.maxSide };
      const typed = typeNumber(state, rule, text, painting()[side]);
      set(typed.state);
      changePainting({ ...painting(), [side]: typed.value, sized: true }, side);
    },
  };
}

/** @type {Record<string, Command>} */
export const paintCommands = {
  backToPaint: { run: () => showTab("paint") },
  brush: { run: (name) => set({ brush: name }) },
  paintUndo: {
    enabled: ({ levelSet }) => levelSet.at > 0,
    keys: { paint: ["Mod+z"] },
    repeatable: true,
    run() {
      set({ typing: null });
      changeLevelSet((levels) => travel(levels, -1));
    },
  },
  paintRedo: {
    enabled: ({ levelSet }) => levelSet.at < levelSet.history.length - 1,
    keys: { paint: ["Mod+y", "Mod+Shift+z"] },
    repeatable: true,
    run() {
      set({ typing: null });
      changeLevelSet((levels) => travel(levels, 1));
    },
  },
  clearTiles: { run: () => changePainting({ ...painting(), tiles: {} }) },
  eraseOutside: { run: () => changePainting(paint(painting(), cellsOutside(painting()), null)) },
  copyBoard: { enabled: hasGame, run: copyBoard },

  paintRules: {
    run(base) {
      const rules = editRules(state.menu, painting().rules, { base });
      changePainting(withRules(painting(), rules, state.menu.rules[base].usualSize));
    },
  },
  paintChanges: {
    run(changes) {
      const rules = editRules(state.menu, painting().rules, { changes });
      changePainting({ ...painting(), rules }, "changes");
    },
  },
  paintWidth: sideCommand("width", "The width"),
  paintHeight: sideCommand("height", "The height"),
  paintName: { run: (name) => changePainting({ ...painting(), name }, "name") },
  paintTarget: {
    run(text) {
      const most = state.menu.maxMoves;
      const rule = { field: "target", label: "The target", most, isOptional: true };
      const typed = typeNumber(state, rule, text, painting().moves);
      set(typed.state);
      changePainting({ ...painting(), moves: typed.value }, "target");
    },
  },
  paintExact: { run: (exact) => changePainting({ ...painting(), exact }) },
  analyzeLonger: {
    run(seconds) {
      const board = checksum(neededAnalysis(state)?.board);
      set({ reanalysis: { board, seconds: Number(seconds) } });
    },
  },

  showLevel: { run: (index) => changeLevelSet((levels) => show(levels, Number(index))) },
  addLevel: { run: () => changeLevelSet(addLevel) },
  removeLevel: {
    enabled: ({ levelSet }) => levelsOf(levelSet).length > 1,
    run: () => changeLevelSet(removeLevel),
  },
  moveEarlier: {
    enabled: ({ levelSet }) => levelSet.shown > 0,
    repeatable: true,
    run: () => changeLevelSet((levels) => moveLevel(levels, -1)),
  },
  moveLater: {
    enabled: ({ levelSet }) => levelSet.shown < levelsOf(levelSet).length - 1,
    repeatable: true,
    run: () => changeLevelSet((levels) => moveLevel(levels, 1)),
  },
  downloadLevels: { run: () => downloadLevels(false) },
  downloadGood: { run: () => downloadLevels(true) },
  chooseLevelsFile: { run: () => chooseFile("levels-file") },
  openLevels: {
    async run(file) {
      const request = { text: await textOf(file), for_paint: true };
      /** @type {{boards: Board[], styles: Style[][], keys: (string | null)[], notices: string[]}} */
      const { boards, styles, keys, notices } = await ask("parse", request);
      const paintings = boards.map((board, index) => ({
        ...paintingOf(board, styles[index]),
        keys: keys[index],
      }));
      if (notices.length)
        set({ dialogMessage: { text: `Note: ${notices.join("; ")}.`, tone: "" } });
      adoptNewerLevelSet(); // adding to a newer set loses nothing of it
      changeLevelSet((levels) => appendLevels(levels, paintings));
    },
  },
};
