// The solver's line, one move a screen: the same file that `tilefall show` writes, in a frame.

import { ask } from "./api.js";
import { $ } from "./util.js";

export async function showSteps({ game, coach }) {
  const rest = await coach.rest();
  if (!rest.length) return;
  const { html } = await ask("steps", { ...game.line, rest });
  const [frame, link] = [$("#steps-dialog iframe"), $("#steps-dialog a")];
  URL.revokeObjectURL(link.href);
  frame.src = link.href = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  $("#steps-dialog").showModal();
}
