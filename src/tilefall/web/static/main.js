// Starts the page: connects its buttons, and opens a game.

import { ask } from "./api.js";
import { Chooser } from "./chooser.js";
import { showHelp } from "./help.js";
import { complain, offer, say, sayWhile } from "./message.js";
import { resume } from "./resume.js";
import { newGame, savedGames } from "./saves.js";
import { listenToShortcuts } from "./shortcuts.js";
import { showSteps } from "./steps.js";
import { Table } from "./table.js";
import { $, same } from "./util.js";

const table = new Table();
const { game, coach } = table;

function connectTable() {
  for (const name of ["undo", "redo", "restart"]) $(`#${name}`).onclick = () => table.takeOver(() => game[name]());
  $("#hint").onclick = () => coach.hint();
  $("#step").onclick = () => coach.step();
  $("#solve").onclick = () => (coach.playing ? table.pause() : coach.solve());
  $("#follow").onclick = () => showSteps(table);
  $("#levels").onchange = () => table.chooseBoard($("#levels").selectedIndex);
  $("#more").onclick = () => {
    table.pause();
    showHelp(game);
  };
  for (const button of document.querySelectorAll("[data-close]")) {
    button.onclick = () => button.closest("dialog").close();
  }
  listenToShortcuts(() => table.pause());
}

function connectChooser(menu) {
  const chooser = new Chooser(menu, game, async (state, notices, signal) => {
    await table.takeOver(() => game.open(state, signal));
    if (notices.length) say(`Note: ${notices.join("; ")}. ${game.position.briefing}`);
  });
  const choose = (wish) => {
    table.pause();
    chooser.show(wish);
  };
  $("#new").disabled = false;
  $("#new").onclick = () => choose();
  $("#next").onclick = () => {
    const { boards, index } = game.state;
    return index + 1 < boards.length ? table.chooseBoard(index + 1) : choose({ like: game.board });
  };
  // A spreadsheet puts both text and a picture of it on the clipboard.
  addEventListener("paste", ({ clipboardData }) => {
    const [text, [file]] = [clipboardData.getData("text"), clipboardData.files];
    if (file && !text.trim().includes("\n")) choose({ file });
    else if (!$("dialog[open]")) choose({ text });
  });
  addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
  addEventListener("drop", async (event) => {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    choose(file.type.startsWith("text/") ? { text: await file.text() } : { file });
  });
  return chooser;
}

async function openFirstGame(opening, chooser) {
  if (await resume(game, opening)) {
    const file = () => savedGames().find(({ boards }) => same(boards, opening.boards)) ?? newGame(opening.boards);
    $("#offers").append(offer("Play the file's boards", () => game.open(file())));
  }
  if (game.state) return;
  const dealt = await sayWhile("Making a puzzle…", chooser.sources.generate.produce());
  await game.idle;
  if (!game.state) await game.open(dealt.state); // unless the player was quicker
}

// Every action is a promise, and whichever fails says why.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name !== "AbortError") complain(event.reason);
});

try {
  connectTable();
  const opening = await ask("opening");
  await openFirstGame(opening, connectChooser(opening));
} catch ({ message }) {
  const text = `The game could not be opened, and nothing saved was changed. ${message}`;
  say(text, "error", [offer("Try again", () => location.reload())]);
}
