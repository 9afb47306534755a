// The tab Picture. The player names the game, the screenshot is read, and they settle each doubt.

import { Refusal, search } from "../backend/api.js";
import { latest } from "../backend/latest.js";
import { randomId } from "../browser/dom.js";
import { chooseFile, imageOf, pixelsOf } from "../browser/files.js";
import { typeNumber } from "../state/forms.js";
import { newGame } from "../state/game.js";
import { hasMenu, showsTab } from "../state/initial.js";
import { agree, correct, currentReading, neededReading, newPicture } from "../state/picture.js";
import { pictureGame, shownGrid, withReading } from "../state/picture.js";
import { forgetPicture, savePicture, savePictureFile, savedPicture } from "../storage/picture.js";
import { set, state, whenever } from "../store.js";
import { showTab } from "./dialogs.js";
import { reasonOf } from "./messages.js";

const MOST_PIXELS = 50e6;
const MOST_COLORS = 36;
const decoding = latest();

/** Being kept is a bonus: without room or IndexedDB, the picture is still read. */
const ignore = () => {};

export function watchPicture() {
  whenever(
    (now) =>
      showsTab(now, "picture") && now.picture ? neededReading(now.menu, now.picture) : null,
    read,
  );
  whenever(
    (now) => now.picture && { ...now.picture, dragged: null, isOpen: showsTab(now, "picture") },
    ({ isOpen, ...picture }) => savePicture(picture, isOpen),
  );
}

/** Bring back the picture of the last visit, and its dialog if that was open. */
export function restorePicture() {
  const restore = async (/** @type {AbortSignal} */ signal) => {
    const saved = await savedPicture();
    const image = saved && (await imageOf(saved.file));
    if (!saved || !image || signal.aborted) return;
    set({ picture: saved.picture, image });
    if (saved.isOpen && !state.dialog) showTab("picture");
  };
  return decoding.run(restore).catch(ignore);
}

/**
 * Nothing of the last picture is left, whatever becomes of this one.
 * @param {Blob} file
 */
export function takePicture(file) {
  if (state.image) URL.revokeObjectURL(state.image.src);
  set({ picture: null, image: null });
  showTab("picture");
  return decoding.run(async (signal) => {
    await forgetPicture().catch(ignore);
    const image = await imageOf(file);
    if (!image) throw new Error("That is no picture that this browser can open. Save it as PNG.");
    const { naturalWidth: width, naturalHeight: height } = image;
    if (width * height > MOST_PIXELS) throw new Error("The page takes up to 50 million pixels.");
    const id = randomId();
    signal.throwIfAborted();
    await savePictureFile(id, file).catch(ignore);
    signal.throwIfAborted();
    set({ picture: newPicture(id, [width, height]), image });
  });
}

/** @param {(picture: Picture) => Picture} edit */
function changePicture(edit) {
  if (state.picture) set({ picture: edit(state.picture) });
}

/** @param {Partial<Picture>} fields */
export const setPicture = (fields) => changePicture((picture) => ({ ...picture, ...fields }));

/** @type {(needed: NonNullable<ReturnType<typeof neededReading>>, signal: AbortSignal) => Promise<void>} */
async function read(needed, signal) {
  const { action, request, box } = needed;
  const answered = JSON.stringify(needed);
  if (!state.image) return;
  try {
    const pixels = await pixelsOf(state.image, box);
    const answer = await search(action, { ...request, ...pixels }, signal);
    if (action === "games") setPicture({ games: answer.games, failure: null });
    else changePicture((picture) => ({ ...withReading(picture, answer), answered }));
  } catch (error) {
    signal.throwIfAborted();
    const isAdjusting = error instanceof Refusal || state.picture?.isAdjusting;
    setPicture({ answered, reading: null, failure: reasonOf(error), isAdjusting });
  }
}

/** @param {Partial<PictureGrid>} fields */
export function setGrid(fields) {
  changePicture((picture) => {
    const grid = shownGrid(state.menu, picture);
    return { ...picture, grid: grid && { ...grid, ...fields }, dragged: null };
  });
}

/** @returns {Game} */
export function gameFromPicture() {
  const reading = currentReading(state);
  if (!state.picture || !reading) throw new Error("Choose a screenshot first.");
  const { board, title, tiles } = pictureGame(state.menu, state.picture, reading);
  return { ...newGame(randomId(), [board]), title, tiles };
}

/** @type {(side: 0 | 1, field: string, label: string) => Command} */
function countCommand(side, field, label) {
  return {
    run(text) {
      const size = state.picture && shownGrid(state.menu, state.picture)?.size;
      if (!size) return;
      const typed = typeNumber(state, { field, label, most: state.menu.maxSide }, text, size[side]);
      set(typed.state);
      if (typed.value === null || typed.value === size[side]) return;
      setGrid({ size: /** @type {Size} */ (size.with(side, typed.value)) });
    },
  };
}

/** @type {(key: "colors" | "moveLimit", field: string, label: string, most: () => number) => Command} */
function optionalNumberCommand(key, field, label, most) {
  return {
    run(text) {
      const rule = { field, label, most: most(), isOptional: true };
      const typed = typeNumber(state, rule, text, state.picture?.[key] ?? null);
      set(typed.state);
      setPicture({ [key]: typed.value });
    },
  };
}

/** @type {(state: State) => boolean} */
const isRead = (now) => currentReading(now) !== null;

/** @type {Record<string, Command>} */
export const pictureCommands = {
  chooseScreenshot: { enabled: hasMenu, run: () => chooseFile("shot-file") },
  takePicture: { enabled: hasMenu, run: takePicture },
  pictureGame: { run: (index) => setPicture({ game: Number(index) }) },
  pictureChanges: { run: (changes) => setPicture({ changes }) },
  pictureColumns: countCommand(0, "columns", "Columns"),
  pictureRows: countCommand(1, "rows", "Rows"),
  pictureColors: optionalNumberCommand("colors", "colors", "Colors", () => MOST_COLORS),
  pictureLimit: optionalNumberCommand("moveLimit", "limit", "The limit", () => state.menu.maxMoves),
  adjust: { run: (isAdjusting) => setPicture({ isAdjusting }) },
  showWhole: { run: (showsWhole) => setPicture({ showsWhole }) },
  findGrid: { run: () => setPicture({ grid: null, answered: null }) },
  reread: { run: () => setPicture({ answered: null }) },
  correctCell: {
    enabled: isRead,
    repeatable: true,
    run: (cell) => changePicture((picture) => correct(picture, JSON.parse(cell))),
  },
  agree: { enabled: isRead, run: () => changePicture(agree) },
};
