// Copying links to puzzles, and a playtester's results.

import { ask } from "../backend/api.js";
import { links } from "../backend/transport.js";
import { stopSolver } from "../state/advice.js";
import { boardOf } from "../state/game.js";
import { resultsRequest } from "../state/playtest.js";
import { count } from "../state/values.js";
import { state, update } from "../store.js";
import { say } from "./messages.js";
import { wholeLevels } from "./paint.js";
import { hasGame } from "./play.js";

/**
 * Safari allows a copy only during the press, so the clipboard is promised the text at once.
 * Without a clipboard, as over plain HTTP, the text is shown to be copied by hand.
 * @type {(coming: Promise<string>, what: string, note: string, offers?: Offer[]) => Promise<void>}
 */
async function copy(coming, what, note, offers) {
  const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
  blob.catch(() => {}); // the reason is told below
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    await coming;
    say({ text: `The ${what} is copied. ${note}`, tone: "yes", offers });
  } catch {
    say({ text: `Copy this ${what}. ${note}`, tone: "", offers, toCopy: await coming });
  }
}

/** @type {(boards: Board[], hidesSolver: boolean, offers: Offer[]) => Promise<void>} */
function copyLink(boards, hidesSolver, offers) {
  const request = { boards, hides_solver: hidesSolver };
  const coming = ask("link", request).then(({ text }) => links.start + text);
  const to = boards.length > 1 ? `all ${count(boards.length, "level")}` : "this puzzle";
  const forTesters = "It hides the solver, and Share copies their results.";
  const note = hidesSolver ? `${forTesters} ${links.note}` : links.note;
  return copy(coming, `link to ${to}${hidesSolver ? " for playtesters" : ""}`, note, offers);
}

/** @param {string} [which] "level" or "playtest", or else the whole game as it is */
function share(which) {
  const { game } = state;
  if (!game) return;
  update(stopSolver);
  if (game.playtest) {
    const coming = ask("results", resultsRequest(game)).then(({ text }) => text);
    return copy(coming, "report of your games", "Paste it into a message to the designer.");
  }
  if (which === "level") return copyLink([boardOf(game)], false, []);
  if (which === "playtest") return copyLink(game.boards, true, []);
  const offers = [
    { label: "Only this level", command: "share", value: "level" },
    { label: "For playtesters", command: "share", value: "playtest" },
  ];
  return copyLink(game.boards, false, game.boards.length > 1 ? offers : []);
}

/** @param {string} [which] "playtest", or else the levels as they are */
function shareLevels(which) {
  const offer = { label: "For playtesters", command: "shareLevels", value: "playtest" };
  return copyLink(wholeLevels(), which === "playtest", which ? [] : [offer]);
}

/** @type {Record<string, Command>} */
export const shareCommands = {
  share: { enabled: hasGame, run: share },
  shareLevels: { run: shareLevels },
};
