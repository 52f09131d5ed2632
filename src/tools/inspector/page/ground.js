/** @file Painting the level: floor, light, walls, crates, doors and windows. */
/** @import { Level } from './level.js' */
/** @import { Surface } from './surface.js' */
import { across, camera, down, pointAt } from './camera.js';
import { clamp } from './format.js';
import { TERRAIN, terrainAt } from './level.js';

const VOID = '#0a0e14';
const DARK = [19, 25, 37];
const LIT = [33, 42, 58];
const LAMPLIT = [70, 78, 92];
/** By terrain, where a cell is too small for more. */
const FLAT = [
  [0, 0, 0],
  [12, 16, 24],
  [122, 98, 64],
  [20, 48, 78],
  [96, 190, 220],
  [60, 96, 116],
  [96, 78, 50],
  [214, 160, 84],
  [230, 96, 96],
];
const WALL = '#0d121a';
const HATCH = '#1f2938';
const WALL_EDGE = '#6d7f9f';
/** Pixels in a cell. */
const DETAILED_FROM = 6;

/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** @type {WeakMap<Level, {floor: HTMLCanvasElement, flat: HTMLCanvasElement}>} */
const images = new WeakMap();

/**
 * @param {Level} level
 * @param {(index: number) => number[]} colorOf
 * @returns {HTMLCanvasElement} with a pixel for each cell
 */
function imageOf(level, colorOf) {
  const image = new ImageData(level.width, level.height);
  image.data.fill(255);
  for (let i = 0; i < level.terrain.length; i++) image.data.set(colorOf(i), 4 * i);
  const canvas = Object.assign(document.createElement('canvas'), { width: level.width, height: level.height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * A level that is lit all over is plain. Any other goes from dark to bright.
 * @param {Level} level
 * @returns {{floor: HTMLCanvasElement, flat: HTMLCanvasElement}}
 */
function imagesOf(level) {
  const made = images.get(level);
  if (made) return made;
  const isEven = level.light.every((light, i) => light === 255 || level.terrain[i] === TERRAIN.wall);
  const shades = Array.from({ length: 256 }, (_, light) =>
    isEven ? LIT : DARK.map((dark, i) => dark + (LAMPLIT[i] - dark) * (light / 255) ** 1.6),
  );
  const floor = imageOf(level, (i) => shades[level.light[i]]);
  const flat = imageOf(level, (i) => (level.terrain[i] ? (FLAT[level.terrain[i]] ?? LIT) : shades[level.light[i]]));
  images.set(level, { floor, flat });
  return { floor, flat };
}

/**
 * @param {number} pixels
 * @returns {number} on one of the screen's own, which may be finer
 */
const snap = (pixels) => Math.round(pixels * devicePixelRatio) / devicePixelRatio;

/**
 * @param {Level} level
 * @param {number} column
 * @param {number} row
 * @returns {Box} on whole pixels, so that neighbours leave no seam
 */
export function boxOf(level, column, row) {
  return {
    left: snap(across(level.left + column * level.size)),
    right: snap(across(level.left + (column + 1) * level.size)),
    top: snap(down(level.top + row * level.size)),
    bottom: snap(down(level.top + (row + 1) * level.size)),
  };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Level} level
 * @param {number} column
 * @param {number} row
 * @param {CanvasPattern | string} hatching
 */
function paintWall(pen, level, column, row, hatching) {
  const { left, top, right, bottom } = boxOf(level, column, row);
  /** @type {(dx: number, dy: number) => boolean} */
  const isOpen = (dx, dy) => terrainAt(level, column + dx, row + dy) !== TERRAIN.wall;
  const [width, height] = [right - left, bottom - top];
  const edge = snap(width > 12 ? 2 : 1);
  pen.fillStyle = hatching;
  pen.fillRect(left, top, width, height);
  pen.fillStyle = WALL_EDGE;
  for (const side of [-1, 1]) {
    const [x, y] = side < 0 ? [left, top] : [right - edge, bottom - edge];
    if (isOpen(side, 0)) pen.fillRect(x, top, edge, height);
    if (isOpen(0, side)) pen.fillRect(left, y, width, edge);
    if (isOpen(side, -1)) pen.fillRect(x, top, edge, edge);
    if (isOpen(side, 1)) pen.fillRect(x, bottom - edge, edge, edge);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @returns {CanvasPattern | string} for what is solid, fixed to the level
 */
function hatchingFor(pen) {
  const tile = Object.assign(document.createElement('canvas'), { width: 6, height: 6 });
  const brush = /** @type {CanvasRenderingContext2D} */ (tile.getContext('2d'));
  brush.fillStyle = WALL;
  brush.fillRect(0, 0, 6, 6);
  brush.fillStyle = HATCH;
  for (let i = 0; i < 6; i++) brush.fillRect(i, 5 - i, 1, 1);
  const pattern = pen.createPattern(tile, 'repeat');
  pattern?.setTransform(new DOMMatrix().translate(Math.round(across(0)), Math.round(down(0))));
  return pattern ?? WALL;
}

/**
 * A door or a window, which lies along its wall. One that is open leaves its two ends.
 * @param {CanvasRenderingContext2D} pen
 * @param {Level} level
 * @param {number} column
 * @param {number} row
 */
function paintOpening(pen, level, column, row) {
  const { left, top, right, bottom } = boxOf(level, column, row);
  const terrain = terrainAt(level, column, row);
  const isWindow = terrain <= TERRAIN.openWindow;
  const liesAcross = [-1, 1].every((dx) => terrainAt(level, column + dx, row) !== TERRAIN.floor);
  const thickness = Math.max(2, Math.round((right - left) * (isWindow ? 0.16 : 0.28)));
  const isOpen = terrain === TERRAIN.openDoor || terrain === TERRAIN.openWindow;
  pen.fillStyle = `rgb(${FLAT[isOpen ? (isWindow ? TERRAIN.window : TERRAIN.closedDoor) : terrain]?.join()})`;
  for (const [from, length] of isOpen
    ? [
        [0, 0.16],
        [0.84, 0.16],
      ]
    : [[0, 1]]) {
    const [width, height] = [right - left, bottom - top];
    if (liesAcross)
      pen.fillRect(left + from * width, Math.round(top + (height - thickness) / 2), length * width, thickness);
    else pen.fillRect(Math.round(left + (width - thickness) / 2), top + from * height, thickness, length * height);
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 */
function paintCrate(pen, { left, top, right, bottom }) {
  pen.beginPath();
  pen.roundRect(left + 1.5, top + 1.5, right - left - 3, bottom - top - 3, (right - left) / 10);
  pen.fillStyle = '#463d31';
  pen.strokeStyle = '#85704f';
  pen.fill();
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Level} level
 */
function paintCells(pen, level) {
  const [first, last] = [pointAt(0, 0), pointAt(camera.width, camera.height)].map(({ x, y }) => ({
    column: clamp(Math.floor((x - level.left) / level.size), 0, level.width - 1),
    row: clamp(Math.floor((y - level.top) / level.size), 0, level.height - 1),
  }));
  const whole = {
    ...boxOf(level, 0, 0),
    right: across(level.left + level.width * level.size),
    bottom: down(level.top + level.height * level.size),
  };
  const hatching = hatchingFor(pen);
  pen.fillStyle = '#ffffff07';
  for (let i = first.column; i <= last.column; i++)
    pen.fillRect(boxOf(level, i, 0).left, whole.top, 1, whole.bottom - whole.top);
  for (let i = first.row; i <= last.row; i++)
    pen.fillRect(whole.left, boxOf(level, 0, i).top, whole.right - whole.left, 1);
  for (let row = first.row; row <= last.row; row++) {
    for (let column = first.column; column <= last.column; column++) {
      const terrain = terrainAt(level, column, row);
      if (terrain === TERRAIN.wall) {
        paintWall(pen, level, column, row, hatching);
      } else if (terrain === TERRAIN.lowCover) {
        paintCrate(pen, boxOf(level, column, row));
      } else if (terrain === TERRAIN.pit) {
        const { left, top, right, bottom } = boxOf(level, column, row);
        pen.fillStyle = `rgb(${FLAT[terrain].join()})`;
        pen.fillRect(left, top, right - left, bottom - top);
      } else if (terrain !== TERRAIN.floor) {
        paintOpening(pen, level, column, row);
      }
    }
  }
}

/**
 * For a game with no grid: lines a power of ten metres apart.
 * @param {Surface} surface
 */
function paintGraticule({ pen, width, height }) {
  const gap = 10 ** Math.ceil(Math.log10(14 / camera.scale));
  const corner = pointAt(0, 0);
  pen.fillStyle = '#ffffff0d';
  for (let i = Math.ceil(corner.x / gap); across(i * gap) < width; i++)
    pen.fillRect(Math.round(across(i * gap)), 0, 1, height);
  for (let i = Math.ceil(corner.y / gap); down(i * gap) < height; i++)
    pen.fillRect(0, Math.round(down(i * gap)), width, 1);
}

/**
 * @param {Surface} surface
 * @param {Level | undefined} level
 */
export function paintGround(surface, level) {
  const { pen, width, height } = surface;
  pen.fillStyle = VOID;
  pen.fillRect(0, 0, width, height);
  if (!level) {
    paintGraticule(surface);
    return;
  }
  const cell = level.size * camera.scale;
  const { floor, flat } = imagesOf(level);
  pen.imageSmoothingEnabled = cell >= DETAILED_FROM || cell < 1;
  pen.drawImage(
    cell >= DETAILED_FROM ? floor : flat,
    Math.round(across(level.left)),
    Math.round(down(level.top)),
    Math.floor(level.width * cell),
    Math.floor(level.height * cell),
  );
  if (cell >= DETAILED_FROM) paintCells(pen, level);
}
