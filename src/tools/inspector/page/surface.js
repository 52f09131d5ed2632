/** @file A canvas that follows the size of its element, and is drawn on in the page's own pixels. */

export const FONT = 'Inter, "Segoe UI", Roboto, "Helvetica Neue", "Liberation Sans", system-ui, sans-serif';

/** @typedef {{pen: CanvasRenderingContext2D, width: number, height: number}} Surface */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLElement} model whose size it takes
 * @returns {Surface} with whatever was drawn on it before
 */
export function surfaceOf(canvas, model = canvas) {
  const { clientWidth: width, clientHeight: height } = model;
  const [across, down] = [width, height].map((size) => Math.max(1, Math.round(size * devicePixelRatio)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  return { pen, width, height };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {string} text
 * @param {number} room pixels
 * @returns {string} as much as fits, or "" if that is next to nothing
 */
export function fitted(pen, text, room) {
  const { width } = pen.measureText(text);
  if (width <= room) return text;
  const kept = Math.floor((text.length * room) / width) - 2;
  return kept >= 4 ? `${text.slice(0, kept)}…` : '';
}
