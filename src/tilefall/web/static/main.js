// Wires the page together: the buttons, the keys and the figures beside the board.

import { Chooser } from "./chooser.js";
import { Coach } from "./coach.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { listen } from "./input.js";
import { $, ask, count, element, same, setVariables, tell, whileBusy } from "./util.js";
import { BoardView } from "./view.js";

const KEYS = { u: "undo", z: "undo", y: "redo", r: "restart", h: "hint", s: "solve", ".": "step", n: "new" };

const view = new BoardView($("#board"));
const game = new Game(showPosition);
const coach = new Coach(game, view, showButtons);
const hand = new Hand(game, view, (move) => takeOver(() => game.play(move)));

/** Do something for the player, which ends whatever the solver was doing. */
function takeOver(action) {
  coach.stop();
  return action();
}

function showButtons() {
  const { played = 0, moves = [] } = game.state ?? {};
  const over = !game.position || game.position.ending !== null;
  $("#undo").disabled = $("#restart").disabled = played === 0;
  $("#redo").disabled = played === moves.length;
  $("#hint").disabled = $("#solve").disabled = $("#step").disabled = over;
  $("#solve span").textContent = coach.playing ? "Pause" : "Solve";
  $("#solve use").setAttribute("href", coach.playing ? "#i-pause" : "#i-solve");
  $("#board").classList.toggle("playing", coach.playing);
}

function showFacts() {
  const { position, board, state: { boards, index, played } } = game;
  const target = position.target?.moves ?? null;
  const name = boards.length === 1 && board.name;
  const facts = [name, position.title, position.target?.exact && `exactly ${count(target, "move")}`];
  $("#heading").textContent = facts.filter(Boolean).join(" · ");
  $("#score-box").hidden = position.score === null;
  $("#score").textContent = position.score;
  $("#moves").textContent = target === null ? played : `${played} / ${target}`;
  $("#moves").classList.toggle("over", target !== null && played > target);
  $("#tiles").textContent = position.tilesLeft;
  $("#levels").hidden = boards.length < 2;
  if (played === 0 || !$("#levels").length) {
    const names = boards.map((each, k) => `${k + 1} of ${boards.length}${each.name && `: ${each.name}`}`);
    $("#levels").replaceChildren(...names.map((text) => new Option(text)));
  }
  $("#levels").selectedIndex = index;
}

function showMessage() {
  const { position, state: { boards, index, played } } = game;
  $("#next").hidden = !position.ending;
  $("#next").textContent = index + 1 < boards.length ? "Next board" : "Play another";
  if (position.ending) {
    tell($("#status"), position.ending, position.won ? "won" : "over");
  } else if (position.target && played >= position.target.moves) {
    if (!coach.playing) tell($("#status"), "The target's moves are used up. Undo, or play on.");
  } else if (!coach.playing) {
    tell($("#status"), played ? "" : position.instructions, "quiet");
  }
}

async function showPosition(moved) {
  const { position } = game;
  setVariables(document.body, { aspect: position.columns.length / position.height });
  $(".banner")?.remove();
  view.unmark("advice");
  if (moved) view.animate(position);
  else view.draw(position);
  hand.letGo();
  showFacts();
  showMessage();
  showButtons();
  if (view.animating) await view.settled;
  if (position !== game.position) return;
  hand.redraw();
  if (position.won) $("#board").append(element("div", "banner", "Cleared!"));
}

async function download(kind) {
  const files = await ask("files", game.line);
  const link = element("a");
  link.href = URL.createObjectURL(new Blob([files[kind]], { type: "text/plain" }));
  link.download = `${game.board.name.replace(/[^\p{L}\p{N}_-]+/gu, "-") || "tilefall"}-${kind}.txt`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

function onKey(event) {
  if ($("dialog[open]") || event.target.matches("select") || event.altKey) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && key !== "z" && key !== "y") return;
  if (key === "escape") {
    hand.letGo();
    pause();
  } else if (key.startsWith("arrow") && event.target !== $("#board")) {
    $("#board").focus();
  } else if (Object.hasOwn(KEYS, key)) {
    event.preventDefault();
    $(`#${key === "z" && event.shiftKey ? "redo" : KEYS[key]}`).click();
  }
}

function pause() {
  coach.stop();
  if (game.state) showMessage();
}

/** The boards named on the command line, unless they have been opened; else the saved game. */
async function resume({ boards, launch }, chooser) {
  const saved = Game.saved();
  if (saved && (!boards.length || saved.launch === launch || same(saved.boards, boards))) {
    try {
      return await game.restore({ ...saved, launch });
    } catch {} // a saved game that the server refuses gives way to a new one
  }
  if (!boards.length) ({ boards } = await whileBusy($("#status"), "Making a puzzle…", chooser.generate()));
  await game.open(boards, 0, launch);
}

// Every action is a promise, and whichever fails says why in the status line.
addEventListener("unhandledrejection", (event) => {
  event.preventDefault();
  if (event.reason.name !== "AbortError") tell($("#status"), event.reason.message, "error");
});

async function start() {
  showButtons();
  const opening = await ask("opening");
  const chooser = new Chooser(opening, game, async (boards, notices = []) => {
    await takeOver(() => game.open(boards, 0, opening.launch));
    if (notices.length) tell($("#status"), `Note: ${notices.join("; ")}.`);
  });
  const choose = (text) => {
    pause();
    chooser.show(text);
  };
  const openBoard = (index) => takeOver(() => game.open(game.state.boards, index));

  for (const name of ["undo", "redo", "restart"]) $(`#${name}`).onclick = () => takeOver(() => game[name]());
  $("#hint").onclick = () => coach.hint();
  $("#step").onclick = () => coach.step();
  $("#solve").onclick = () => (coach.playing ? pause() : coach.solve());
  $("#new").onclick = () => choose();
  $("#more").onclick = () => $("#more-dialog").showModal();
  $("#levels").onchange = () => openBoard($("#levels").selectedIndex);
  $("#next").onclick = () => {
    const { boards, index } = game.state;
    return index + 1 < boards.length ? openBoard(index + 1) : choose();
  };
  for (const button of document.querySelectorAll("[data-close]")) {
    button.onclick = () => button.closest("dialog").close();
  }
  for (const button of document.querySelectorAll("[data-download]")) {
    button.onclick = () => download(button.dataset.download);
  }
  addEventListener("keydown", onKey);
  addEventListener("paste", (event) => $("dialog[open]") || choose(event.clipboardData.getData("text")));
  listen(view, hand);
  await resume(opening, chooser);
}

start();
