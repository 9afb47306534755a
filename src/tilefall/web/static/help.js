// The Save & help dialog.

import { ask } from "./api.js";
import { $, count, element, tell } from "./util.js";

const POINTING = "Point at a group to see its worth, or hold a finger on it and slide to another.";
const DRAGGING = "In place of a drag, you can pick a tile and then the cell beside it.";

export function showHelp(game) {
  const { position } = game;
  const replaced = position && game.level.replaced;
  $("#rules-title").textContent = position ? `How to play ${position.title}` : "How to play";
  $("#rules-text").textContent = position?.briefing ?? "Start a game, and its rules appear here.";
  $("#controls-text").textContent = position ? (position.directions.length ? DRAGGING : POINTING) : "";
  $("#replaced").hidden = !replaced;
  $("#switch").textContent = `Switch to that line of ${count(replaced?.moves.length, "move")}`;
  $("#switch").onclick = async () => {
    await game.switchLines();
    $("#more-dialog").close();
  };
  for (const button of document.querySelectorAll("[data-download]")) {
    button.disabled = !position;
    button.onclick = () => download(game, button.dataset.download);
  }
  tell($("#more-status"), "");
  $("#more-dialog").showModal();
}

async function download(game, kind) {
  tell($("#more-status"), "");
  const files = await ask("files", game.line);
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([files[kind]], { type: "text/plain" }));
  link.download = `${game.board.name.replace(/[^\p{L}\p{N}_-]+/gu, "-") || "tilefall"}-${kind}.txt`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
