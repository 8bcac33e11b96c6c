/** Where cards go, and what shape they take, in the room that the screen has. */

/** @import { Slot } from "./types.js" */
/** @typedef {{width: number, height: number, kanaSize: number, columns: number[]}} Shape */
/** @typedef {{x: number, y: number, row: number, column: number}} Place */
/** @typedef {{shape: Shape, places: Place[]}} Layout One place for each slot. */

const TRUE_RATIO = 73 / 52;
const WIDEST_CARD = 170;
const READABLE_KANA = 15;
const ROW_LENGTH = 16;
const ROWS = 6;
// Both in card widths: the least space between a row's two zones, and between neighbours.
const CENTRE_GAP = 0.5;
const CARD_GAP = 0.04;

/**
 * @param {Slot[]} slots
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut(slots, width, height) {
  return slots[0].side ? territories(slots, width, height) : grid(slots, width, height);
}

/**
 * A true card while its kana can be read; else a squat or narrow one that shows the face's start.
 * @param {number} roomWidth
 * @param {number} roomHeight
 * @returns {Shape}
 */
function bestShape(roomWidth, roomHeight) {
  const width = Math.min(roomWidth, roomHeight / TRUE_RATIO, WIDEST_CARD);
  const real = { width, height: width * TRUE_RATIO, kanaSize: width * 0.245, columns: [5, 5, 99] };
  if (real.kanaSize >= READABLE_KANA) return real;
  const side = Math.min(roomWidth, roomHeight);
  const squat = { width: side, height: side, kanaSize: side * 0.275, columns: [3, 3, 3] };
  const slim = Math.min(roomWidth, roomHeight / 1.85);
  const narrow = { width: slim, height: slim * 1.85, kanaSize: slim * 0.41, columns: [4, 4] };
  return [real, squat, narrow].reduce((best, next) =>
    next.kanaSize > best.kanaSize ? next : best,
  );
}

/**
 * @param {Slot[]} slots
 * @param {number} width
 * @param {number} height
 */
function grid(slots, width, height) {
  const gap = Math.min(width, height) / 45;
  const options = [4, 2, 3, 6, 8]
    .filter((across) => across === 4 || slots.length % across === 0)
    .map((wanted) => {
      const across = Math.min(wanted, slots.length);
      const down = Math.ceil(slots.length / across);
      return { across, down, shape: bestShape(width / across - gap, height / down - gap) };
    });
  const { across, down, shape } = options.reduce((best, next) =>
    next.shape.kanaSize > best.shape.kanaSize * 1.1 ? next : best,
  );
  const left = (width - across * (shape.width + gap) + gap) / 2;
  const top = (height - down * (shape.height + gap) + gap) / 2;
  const places = slots.map((_, index) => {
    const [row, column] = [Math.floor(index / across), index % across];
    return {
      row,
      column,
      x: left + column * (shape.width + gap),
      y: top + row * (shape.height + gap),
    };
  });
  return { shape, places };
}

/**
 * The rules' geometry, with the empty middle of the rows squeezed on a narrow screen or a small field.
 * @param {Slot[]} slots
 * @param {number} width
 * @param {number} height
 */
function territories(slots, width, height) {
  const fullest = Math.max(
    ...slots.map(({ row }) => slots.filter((slot) => slot.row === row).length),
  );
  // Rows lie 1 cm apart and territories 3 cm, against a card of 7.3 cm.
  const rowGap = height / 120;
  const between = rowGap * 4;
  const shape = bestShape(
    width / (fullest + CENTRE_GAP) / (1 + CARD_GAP),
    (height - (ROWS - 2) * rowGap - between) / ROWS,
  );
  const pitch = shape.width * (1 + CARD_GAP);
  const span = Math.min(width, Math.min(2 * fullest + 2, ROW_LENGTH) * pitch);
  const left = (width - span) / 2;
  const top = (height - ROWS * shape.height - (ROWS - 2) * rowGap - between) / 2;
  const places = slots.map(({ row, column }) => ({
    row,
    column,
    x:
      column < ROW_LENGTH / 2
        ? left + column * pitch
        : left + span - shape.width - (ROW_LENGTH - 1 - column) * pitch,
    y: top + row * (shape.height + rowGap) + (row < ROWS / 2 ? 0 : between - rowGap),
  }));
  return { shape, places };
}
