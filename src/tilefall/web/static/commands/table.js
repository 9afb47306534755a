// The one table of commands. A button, a field or an offer names its command in `data-command`,
// and a key is listed with the command. Nothing presses a button on the player's behalf.

import { inOneChange, set, state } from "../store.js";
import { dialogCommands } from "./dialogs.js";
import { newGameCommands } from "./new-game.js";
import { paintCommands } from "./paint.js";
import { pictureCommands } from "./picture.js";
import { playCommands } from "./play.js";
import { recentCommands } from "./recent.js";
import { shareCommands } from "./share.js";
import { solverCommands } from "./solver.js";

/** @type {Record<string, Command>} */
export const commands = {
  ...playCommands,
  ...solverCommands,
  ...dialogCommands,
  ...newGameCommands,
  ...recentCommands,
  ...pictureCommands,
  ...paintCommands,
  ...shareCommands,
};

/** @type {(name: string, state: State) => boolean} */
export const isEnabled = (name, state) => commands[name].enabled?.(state) ?? true;

/**
 * A failure rejects, and main.js tells the player why.
 * @type {(name: string, value?: unknown) => Promise<void>}
 */
export async function run(name, value) {
  if (!isEnabled(name, state)) return;
  // As one change, since a render in between would put a field's old text back under the caret.
  await inOneChange(() => {
    set({ dialogMessage: null });
    return commands[name].run(value);
  });
}
