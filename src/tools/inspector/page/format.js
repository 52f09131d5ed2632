/** @file Numbers, times and colours as they are shown. */
import { state } from './state.js';

/**
 * @param {number} number
 * @param {number} low
 * @param {number} high
 * @returns {number}
 */
export function clamp(number, low, high) {
  return Math.max(low, Math.min(number, high));
}

/**
 * @param {number | string} number a string is infinity, or NaN
 * @returns {string} to two decimals at most
 */
export function short(number) {
  return typeof number === 'number' ? String(Number(number.toFixed(2))) : number;
}

/**
 * @param {number} share
 * @returns {string}
 */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @returns {boolean} */
export function countsTurns() {
  return state.moment.step >= 1;
}

/**
 * @param {number} time
 * @param {number} decimals
 * @returns {string}
 */
export function clock(time, decimals = 1) {
  return countsTurns() ? `turn ${Math.round(time)}` : `${time.toFixed(decimals)} s`;
}

/**
 * @param {number} age
 * @returns {string}
 */
export function ago(age) {
  const whole = Math.round(age);
  const turns = whole === 1 ? 'turn' : 'turns';
  return whole === 0 ? 'Just now' : `${whole} ${countsTurns() ? turns : 's'} ago`;
}

/**
 * @param {string} name such as "no_plan"
 * @returns {string}
 */
export function spaced(name) {
  return name.replaceAll('_', ' ');
}

/**
 * @param {number} color as 0xRRGGBBAA
 * @param {number} opacity in place of its own
 * @returns {string}
 */
export function css(color, opacity = (color & 255) / 255) {
  return `rgba(${color >>> 24},${(color >>> 16) & 255},${(color >>> 8) & 255},${opacity})`;
}

const HUES = [210, 25, 150, 280, 48, 185, 340, 100, 240, 5, 310, 75];
/** @type {Map<string, number>} */
const hues = new Map();

/**
 * Names take the hues in turn, so the first dozen never share one.
 * @param {string} name of a goal or a phase
 * @param {number} lightness in percent
 * @param {number} opacity
 * @returns {string}
 */
export function tint(name, lightness = 62, opacity = 1) {
  if (!hues.has(name)) hues.set(name, HUES[hues.size % HUES.length]);
  return `hsl(${hues.get(name)} ${lightness < 50 ? 36 : 68}% ${lightness}% / ${opacity})`;
}
