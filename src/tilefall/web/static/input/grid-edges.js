// The handles that move the edges of the grid over a picture.

import { $ } from "../browser/dom.js";
import { setGrid, setPicture } from "../commands/picture.js";
import { shownGrid, viewOf, withEdgeMoved } from "../state/picture.js";
import { state } from "../store.js";

/** @type {Record<string, [right: number, down: number] | undefined>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const gridBox = () => state.picture && shownGrid(state.menu, state.picture)?.box;

export function listenToGridEdges() {
  for (const edge of ["left", "top", "right", "bottom"]) {
    const axis = edge === "left" || edge === "right" ? 0 : 1;
    const handle = $(`.edge.${edge}`);

    handle.onpointerdown = (press) => {
      const box = gridBox();
      if (!state.picture || !box) return;
      const [, , viewWidth] = viewOf(state.menu, state.picture);
      const scale = viewWidth / $("#shot").clientWidth;
      handle.setPointerCapture(press.pointerId);
      handle.onpointermove = ({ clientX, clientY }) => {
        const moved = [clientX - press.clientX, clientY - press.clientY][axis];
        setPicture({ dragged: withEdgeMoved(box, edge, Math.round(scale * moved)) });
      };
    };
    handle.onpointercancel = () => setPicture({ dragged: null });
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
      if (state.picture?.dragged) setGrid({ box: state.picture.dragged });
    };

    handle.onkeydown = (event) => {
      const way = NUDGES[event.key]?.[axis];
      const box = gridBox();
      if (!way || !box) return;
      event.preventDefault();
      setGrid({ box: withEdgeMoved(box, edge, way * Math.ceil(box[axis + 2] / 100)) });
    };
  }
}
