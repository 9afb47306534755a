// Starts the page. Its parts, in the order in which a press passes through them:
//
//   input/      turns presses and keys into commands
//   commands/   the table of commands, and the work that a state needs, such as a search
//   state/      the one state (types.d.ts), and pure functions from state to state
//   store.js    holds the state
//   render/     draws it
//
// backend/ asks the rules and the solver, storage/ saves, and browser/ has DOM and file helpers.

import { ask } from "./backend/api.js";
import { reportTo } from "./backend/transport.js";
import { $ } from "./browser/dom.js";
import { followOtherTabs } from "./commands/game-changes.js";
import { hand } from "./commands/hand.js";
import { complain, reasonOf } from "./commands/messages.js";
import { watchNewGame } from "./commands/new-game.js";
import { openFirstGame, openLink } from "./commands/opening.js";
import { adoptNewerLevelSet, brush, watchPaint } from "./commands/paint.js";
import { checkPersistence } from "./commands/persistence.js";
import { restorePicture, watchPicture } from "./commands/picture.js";
import { watchRecent } from "./commands/recent.js";
import { watchSolver } from "./commands/solver.js";
import { listenToBoard } from "./input/board.js";
import { listenToControls } from "./input/controls.js";
import { listenToGridEdges } from "./input/grid-edges.js";
import { watchTaps } from "./input/taps.js";
import { boardView } from "./render/play.js";
import { render } from "./render/render.js";
import { showStep } from "./state/game.js";
import { onOtherTabs } from "./storage/local.js";
import { renderWith, set, state, update, whenever } from "./store.js";

/** Each step of a move gives way to the next once the board has played it. */
function animateSteps() {
  whenever(
    ({ step, steps }) => (step === null ? null : { step, steps }),
    async ({ step }, signal) => {
      await Promise.resolve(); // the step is rendered first
      await boardView.stepPlayed;
      if (!signal.aborted) update((now) => showStep(now, step + 1));
    },
  );
}

function listen() {
  watchTaps();
  listenToControls();
  listenToBoard($("#board"), hand);
  listenToBoard($("#canvas"), brush);
  listenToGridEdges();
  addEventListener("hashchange", openLink);
  onOtherTabs(() => {
    adoptNewerLevelSet();
    return followOtherTabs();
  });
  reportTo({
    wait(owner, wait) {
      const others = Object.entries(state.waits).filter(([key]) => key !== owner);
      if (!wait && !state.waits[owner]) return;
      set({ waits: Object.fromEntries(wait ? [...others, [owner, wait]] : others) });
    },
    offline: (offline) => set({ offline }),
  });
  // Whichever command fails says why.
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    complain(event.reason);
  });
}

async function open() {
  try {
    set({ menu: await ask("opening") });
    adoptNewerLevelSet();
    checkPersistence();
    restorePicture();
    await openFirstGame();
  } catch (error) {
    const text = `The game could not be opened, and nothing saved was changed. ${reasonOf(error)}`;
    set({ message: { text, tone: "error", offers: [{ label: "Try again", command: "reload" }] } });
  }
}

animateSteps();
watchSolver();
watchNewGame();
watchRecent();
watchPicture();
watchPaint();
listen();
renderWith(render);
open();
