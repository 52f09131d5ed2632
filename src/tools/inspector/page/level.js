/** @file The level's picture, whose layout picture.h gives, and what can be seen across it. */
/** @import { Point } from './types.js' */

/** As wits_terrain. */
export const TERRAIN = {
  floor: 0,
  wall: 1,
  lowCover: 2,
  pit: 3,
  window: 4,
  openWindow: 5,
  openDoor: 6,
  closedDoor: 7,
  lockedDoor: 8,
};
const MAX_CELLS = 4194304;

/**
 * @typedef {object} Level
 * @property {number} width cells
 * @property {number} height cells
 * @property {number} size metres across a cell
 * @property {number} left metres, of the origin
 * @property {number} top metres, of the origin
 * @property {Uint8Array} terrain
 * @property {Uint8Array} light
 */

/**
 * @param {ArrayBuffer} buffer
 * @returns {Level | undefined} nothing for bytes that are no picture
 */
export function readLevel(buffer) {
  const bytes = new Uint8Array(buffer);
  const start = bytes.indexOf(10) + 1;
  const [width, height, micrometres, left = 0, top = 0] = new TextDecoder()
    .decode(bytes.subarray(0, start))
    .split(' ')
    .slice(2)
    .map(Number);
  if (!(width >= 1 && height >= 1 && width * height <= MAX_CELLS && micrometres > 0 && Number.isFinite(left + top)))
    return undefined;
  const terrain = new Uint8Array(width * height);
  const light = new Uint8Array(width * height);
  for (let read = start, at = 0; read + 2 < bytes.length; at += bytes[read], read += 3) {
    terrain.fill(bytes[read + 1], at, at + bytes[read]);
    light.fill(bytes[read + 2], at, at + bytes[read]);
  }
  return { width, height, size: micrometres / 1e6, left: left / 1e6, top: top / 1e6, terrain, light };
}

/**
 * @param {Level} level
 * @param {{x: number, y: number}} point
 * @returns {[number, number]} the column and row under it, which may be off the level
 */
export function cellAt(level, { x, y }) {
  return [Math.floor((x - level.left) / level.size), Math.floor((y - level.top) / level.size)];
}

/**
 * @param {Level} level
 * @param {number} column
 * @param {number} row
 * @returns {number} wall, off the level
 */
export function terrainAt(level, column, row) {
  const isInside = column >= 0 && row >= 0 && column < level.width && row < level.height;
  return isInside ? level.terrain[row * level.width + column] : TERRAIN.wall;
}

/**
 * @param {Level} level
 * @param {Point} from
 * @param {number} angle
 * @param {number} range metres
 * @returns {number} the metres to the first wall or shut door that way, or `range`
 */
export function sightAlong(level, from, angle, range) {
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  let [column, row] = cellAt(level, from);
  let toColumn = dx === 0 ? Infinity : ((column + Number(dx > 0)) * level.size + level.left - from.x) / dx;
  let toRow = dy === 0 ? Infinity : ((row + Number(dy > 0)) * level.size + level.top - from.y) / dy;
  for (let distance = Math.min(toColumn, toRow); distance < range; distance = Math.min(toColumn, toRow)) {
    if (toColumn < toRow) {
      column += Math.sign(dx);
      toColumn += level.size / Math.abs(dx);
    } else {
      row += Math.sign(dy);
      toRow += level.size / Math.abs(dy);
    }
    const terrain = terrainAt(level, column, row);
    if (terrain === TERRAIN.wall || terrain >= TERRAIN.closedDoor) return distance;
  }
  return range;
}
