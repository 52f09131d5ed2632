/** @file Reading a frame. packet.h gives its layout. */
/** @import { Frame } from './types.js' */

const SHAPE_TYPES = ['line', 'circle', 'sector', 'polygon', 'marker', 'meter', 'text'];
const CELL = 7;
const ENTRY = 8;
const decoder = new TextDecoder();

/**
 * @param {ArrayBuffer} buffer
 * @returns {Frame}
 */
export function readPacket(buffer) {
  const [count, textLength] = new Float64Array(buffer, 0, 2);
  const numbers = new Float64Array(buffer, 16, count);
  const textStart = 16 + numbers.byteLength;
  const strings = decoder.decode(new Uint8Array(buffer, textStart, textLength)).split('\0');
  const moment = JSON.parse(decoder.decode(new Uint8Array(buffer, textStart + textLength)));
  /** @type {Frame} */
  const frame = { moment, shapes: [], cells: [], entries: [] };
  let read = 0;
  for (let at = 2; at < count; at += numbers[at - 1] + 2) {
    const type = numbers[at - 2];
    if (type === CELL) {
      frame.cells.push({ x: numbers[at], y: numbers[at + 1], value: numbers[at + 2] });
    } else if (type === ENTRY) {
      frame.entries.push({
        time: numbers[at],
        agent: numbers[at + 1],
        value: numbers[at + 2],
        type: strings[read++],
        who: strings[read++],
        name: strings[read++],
        detail: strings[read++],
      });
    } else {
      const rest = [];
      for (let i = 6; i < numbers[at - 1]; i++) rest.push(numbers[at + i]);
      frame.shapes.push({
        type: SHAPE_TYPES[type],
        layer: numbers[at],
        color: numbers[at + 1],
        filled: (numbers[at + 2] & 1) !== 0,
        dashed: (numbers[at + 2] & 2) !== 0,
        object: numbers[at + 3],
        what: strings[read++],
        x: numbers[at + 4],
        y: numbers[at + 5],
        rest,
        text: SHAPE_TYPES[type] === 'text' ? strings[read++] : '',
      });
    }
  }
  frame.shapes.sort((a, b) => a.layer - b.layer);
  return frame;
}
