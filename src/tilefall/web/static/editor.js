// Painting a board. Tiles stay where they are painted until the game starts.

import { listen } from "./input.js";
import { $, element } from "./util.js";
import { BoardView, tileElement } from "./view.js";

export class Editor {
  #view = new BoardView($("#canvas"));
  #painted = new Map(); // colors by "x,y"; a smaller size hides tiles without losing them
  #styles = [];

  constructor(form, menu) {
    Object.assign(this, { fields: form.elements, menu });
    this.fields.width.max = this.fields.height.max = menu.maxSide;
    this.#offer(menu.brushes);
    const paint = (cell) => this.#paint(cell);
    listen(this.#view, { press: paint, point: (cell, pressed) => cell && pressed && paint(cell) });
    $("#wipe").onclick = () => {
      this.#painted.clear();
      this.draw();
    };
  }

  copy(board, { columns, height, styles }) {
    const cells = columns.flatMap((column, x) => column.map((color, y) => [`${x},${y}`, color]));
    this.#painted = new Map(cells);
    const unused = this.menu.brushes.filter((brush) => !styles.some(({ fill }) => fill === brush.fill));
    this.#offer([...styles, ...unused]);
    this.fields.paintRules.value = board.rules;
    this.fields.width.value = columns.length;
    this.fields.height.value = height;
    this.fields.target.value = board.moves ?? "";
    this.draw();
  }

  draw() {
    const { width } = this.fields;
    const { puzzle, sizes } = this.menu.rules[this.fields.paintRules.value];
    $("#target-box").hidden = this.fields.target.disabled = !puzzle;
    width.min = puzzle ? sizes[0][0] : 1;
    const columns = this.#grid();
    this.#view.draw({ columns, height: columns[0].length, styles: this.#styles });
  }

  board() {
    const grid = this.#grid();
    const columns = grid.map((column) => column.filter((color) => color !== null));
    if (!columns.flat().length) throw new Error("Paint some tiles first.");
    const { paintRules, target } = this.fields;
    const moves = (!target.disabled && target.valueAsNumber) || null;
    return { columns, height: grid[0].length, rules: paintRules.value, name: "", moves, exact: false };
  }

  #grid() {
    const range = ({ valueAsNumber, min, max }) =>
      Array.from({ length: Math.min(Math.max(valueAsNumber || 0, min), max) }, (_, k) => k);
    return range(this.fields.width).map((x) =>
      range(this.fields.height).map((y) => this.#painted.get(`${x},${y}`) ?? null));
  }

  #paint(cell) {
    const color = this.fields.brush.value || null;
    if (this.#painted.get(`${cell}`) === color) return;
    this.#painted.set(`${cell}`, color);
    this.draw();
  }

  #offer(styles) {
    this.#styles = styles;
    $("#brushes").replaceChildren(...[...styles, null].map((style, k) => {
      const title = style?.color ?? "eraser";
      const radio = Object.assign(element("input"), { type: "radio", name: "brush", title });
      Object.assign(radio, { value: style?.color ?? "", checked: k === 0 });
      const label = element("label");
      label.append(radio, style ? tileElement(style) : element("div", "tile eraser"));
      return label;
    }));
  }
}
