// The Picture tab: the server reads a screenshot, and the player checks and corrects the result.

import { ask } from "./api.js";
import { complain } from "./message.js";
import { Overlay } from "./overlay.js";
import { RulesField } from "./rules-field.js";
import { newGame } from "./saves.js";
import { $, count, same, tell } from "./util.js";

const MOST_BYTES = 24 << 20;

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.slice(reader.result.indexOf(",") + 1));
    reader.onerror = () => reject(new Error("The browser cannot open that file."));
    reader.readAsDataURL(file);
  });
}

export class Picture {
  #content = null; // the file, in base 64
  #grid = null; // {box, size}, as read or as the player has set it
  #isSet = false; // whether the player has set it
  #reading = null; // the server's {columns, styles, doubtful}; a column has null for an empty cell
  #corrections = new Map(); // by "x,y"
  #task = null;
  #settled = Promise.resolve();

  constructor(fields, menu) {
    this.fields = fields;
    this.rules = new RulesField(fields.pictureRules, fields.pictureChanges, menu);
    fields.columns.max = fields.rows.max = menu.maxSide;
    this.overlay = new Overlay($("#shot"), {
      move: (box) => this.#set({ box }),
      pick: (cell) => this.#correct(cell),
    });
    $("#find").onclick = () => this.#startOver();
  }

  fill(file) {
    this.#work(async (signal) => {
      if (file.size > MOST_BYTES) throw new Error(`The page takes pictures up to ${MOST_BYTES >> 20} MB.`);
      const content = await base64(file);
      await this.overlay.load(file, signal);
      [this.#content, this.#grid, this.#reading, this.#isSet] = [content, null, null, false];
      this.#corrections.clear();
      this.fields.colors.value = "";
      await this.#read(signal);
    });
  }

  refresh(changed = null) {
    const { file, columns, rows, whole, source } = this.fields;
    this.rules.refresh();
    if (changed === file && file.files.length) this.fill(file.files[0]);
    else if (!this.#content || !changed?.validity.valid || changed === whole || [...source].includes(changed)) this.#draw();
    else if (changed === columns || changed === rows) this.#set({ size: [columns.valueAsNumber, rows.valueAsNumber] });
    else this.#work((signal) => this.#read(signal));
  }

  async produce() {
    await this.#settled;
    if (!this.#reading) throw new Error(this.#content ? "Put the grid on the board first." : "Choose a picture first.");
    const grid = this.#columns;
    const columns = grid.map((column) => column.filter(Boolean));
    const floating = columns.findIndex((tiles, x) => !grid[x].slice(0, tiles.length).every(Boolean));
    if (floating >= 0) throw new Error(`A tile floats in column ${floating + 1}. Correct it, or the cell below.`);
    if (!columns.flat().length) throw new Error("The grid holds no tiles.");
    const board = { columns, height: this.#reading.height, rules: this.rules.value, name: "", moves: null, exact: false };
    return { state: newGame([board]) };
  }

  get #columns() {
    const corrected = (color, key) => (this.#corrections.has(key) ? this.#corrections.get(key) : color);
    return this.#reading.columns.map((column, x) => column.map((color, y) => corrected(color, `${x},${y}`)));
  }

  #startOver() {
    this.#isSet = false;
    this.#work((signal) => this.#read(signal));
  }

  #set(change) {
    if (change.size && !same(change.size, this.#grid.size)) this.#corrections.clear();
    [this.#grid, this.#isSet] = [{ ...this.#grid, ...change }, true];
    this.#work((signal) => this.#read(signal));
  }

  /** Each press gives the cell the next color, and after the last one none. */
  #correct([x, y]) {
    const choices = [...this.#reading.styles.map(({ color }) => color), null];
    this.#corrections.set(`${x},${y}`, choices[(choices.indexOf(this.#columns[x][y]) + 1) % choices.length]);
    this.#draw();
  }

  /** Only the latest request counts. */
  #work(job) {
    this.#task?.abort();
    const { signal } = (this.#task = new AbortController());
    tell($("#new-status"), "Reading the picture…", "busy");
    this.#settled = job(signal).catch((error) => signal.aborted || complain(error));
  }

  async #read(signal) {
    const { box: crop, size } = this.#isSet ? this.#grid : {};
    const colors = this.fields.colors.valueAsNumber || null;
    const request = { content: this.#content, rules: this.rules.value, crop, size, colors };
    try {
      const reading = await ask("picture", request, signal);
      const grid = { box: reading.box, size: [reading.columns.length, reading.columns[0].length] };
      if (!this.#isSet && !same(grid, this.#grid)) this.#corrections.clear();
      for (const [key, color] of this.#corrections) {
        if (color && !reading.styles.some((style) => style.color === color)) this.#corrections.delete(key);
      }
      [this.#reading, this.#grid] = [reading, grid];
    } catch (error) {
      signal.throwIfAborted();
      this.#reading = null;
      this.#grid ??= { box: this.overlay.middle, size: this.rules.entry.usualSize };
      throw error;
    } finally {
      if (!signal.aborted) this.#draw();
    }
  }

  #draw() {
    const { fields } = this;
    $("#shot-tools").hidden = $("#shot-tools").disabled = $("#shot").hidden = !this.#grid;
    if (!this.#grid) return;
    [fields.columns, fields.rows].forEach((field, k) => field === document.activeElement || (field.value = this.#grid.size[k]));
    const doubtful = this.#reading?.doubtful.filter((cell) => !this.#corrections.has(`${cell}`)) ?? [];
    const tiles = this.#reading && { columns: this.#columns, styles: this.#reading.styles, doubtful };
    this.overlay.draw(this.#grid, tiles, fields.whole.checked || !tiles);
    if (!tiles) return;
    const seen = `${this.#grid.size.join(" × ")}, ${count(tiles.styles.length, "color")}.`;
    const advice = doubtful.length ? `Unsure of ${count(doubtful.length, "marked cell")}: check them and the grid's edges.` : "";
    tell($("#new-status"), `${seen} ${advice}`, advice && "unknown");
  }
}
