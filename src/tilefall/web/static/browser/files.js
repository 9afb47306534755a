// The player's files: text and pictures in, and downloads out.

import { ask } from "../backend/api.js";

const MOST_TEXT_BYTES = 4 << 20;
const MAX_SIDE = 1400; // pixels, to which a larger picture is shrunk

/** @type {(blob: Blob) => Promise<string>} */
function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",").at(-1) ?? "");
    reader.onerror = () => reject(new Error("The browser cannot open that file."));
    reader.readAsDataURL(blob);
  });
}

/** @type {(file: Blob) => Promise<string>} */
export async function textOf(file) {
  if (file.size > MOST_TEXT_BYTES) {
    throw new Error(`The page takes files of boards up to ${MOST_TEXT_BYTES >> 20} MB.`);
  }
  return (await ask("text", { content: await base64(file) })).text;
}

/**
 * The picture in `file`, or null if the browser sees none.
 * @type {(file: Blob) => Promise<HTMLImageElement | null>}
 */
export async function imageOf(file) {
  const image = new Image();
  image.src = URL.createObjectURL(file);
  try {
    await image.decode();
    return image;
  } catch {
    URL.revokeObjectURL(image.src);
    return null;
  }
}

/**
 * Browsers skip pixels when they shrink by more than half, so this shrinks by half at most.
 * @type {(source: CanvasImageSource, area: Box) => CanvasRenderingContext2D}
 */
function shrunk(source, [left, top, width, height]) {
  const scale = Math.max(0.5, Math.min(1, MAX_SIDE / Math.max(width, height)));
  const canvas = document.createElement("canvas");
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser has no memory left for this picture.");
  context.fillStyle = "gray"; // shows through transparent pixels
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(source, left, top, width, height, 0, 0, canvas.width, canvas.height);
  return context;
}

/**
 * A part of an image, as picture.py takes it.
 * @param {HTMLImageElement} image
 * @param {Box} area
 */
export async function pixelsOf(image, area = [0, 0, image.naturalWidth, image.naturalHeight]) {
  let context = shrunk(image, area);
  while (Math.max(context.canvas.width, context.canvas.height) > MAX_SIDE) {
    const { canvas } = context;
    context = shrunk(canvas, [0, 0, canvas.width, canvas.height]);
  }
  const { data, width } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  return { pixels: await base64(new Blob([data])), width, area };
}

/**
 * Have the browser save `text`, under a board's `name` and an `ending` such as "moves.txt".
 * @type {(text: string, name: string, ending: string) => void}
 */
export function download(text, name, ending) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text]));
  link.download = `${name.replace(/[^\p{L}\p{N}_-]+/gu, "-") || "tilefall"}-${ending}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * Open the browser's file chooser for a hidden input, whose command then gets the file.
 * @param {string} id
 */
export function chooseFile(id) {
  document.getElementById(id)?.click();
}
