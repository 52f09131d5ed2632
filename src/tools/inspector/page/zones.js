/** @file Painting vision cones, cut short by the level's walls. */
/** @import { Shape } from './types.js' */
import { across, camera, down, isInView } from './camera.js';
import { css } from './format.js';
import { sightAlong } from './level.js';
import { state } from './state.js';

const PIXELS_PER_RAY = 4;
const MOST_RAYS = 360;
/** Of one frame. A crowd's zones share them. */
const RAY_BUDGET = 6000;

/** @typedef {{from: number, to: number, longest: number, reach: (angle: number) => number}} Fan */

/**
 * @param {Shape} sector
 * @returns {Fan}
 */
function fanOfSector({ rest: [dx, dy, radius, degrees] }) {
  const [middle, half] = [Math.atan2(dy, dx), (degrees * Math.PI) / 360];
  return { from: middle - half, to: middle + half, longest: radius, reach: () => radius };
}

/**
 * @param {Shape} polygon which is convex, and whose first corner is the eye
 * @returns {Fan}
 */
function fanOfPolygon({ x, y, rest }) {
  const corners = Array.from({ length: rest.length / 2 }, (_, i) => [rest[2 * i] - x, rest[2 * i + 1] - y]);
  const middle = Math.atan2(
    corners.reduce((sum, [, dy]) => sum + dy, 0),
    corners.reduce((sum, [dx]) => sum + dx, 0),
  );
  const turns = corners.map(([dx, dy]) => Math.asin(Math.sin(Math.atan2(dy, dx) - middle)));
  const longest = Math.max(...corners.map(([dx, dy]) => Math.hypot(dx, dy)));
  /** @type {Fan['reach']} */
  const reach = (angle) =>
    corners.slice(1).reduce((nearest, [bx, by], i) => {
      const [ax, ay] = corners[i];
      const distance = (ax * by - ay * bx) / (Math.cos(angle) * (by - ay) - Math.sin(angle) * (bx - ax));
      return distance > 0 ? Math.min(nearest, distance) : nearest;
    }, longest);
  return { from: middle + Math.min(...turns), to: middle + Math.max(...turns), longest, reach };
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape} zone
 * @param {number} mostRays
 */
function paintZone(pen, zone, mostRays) {
  const fan = zone.type === 'sector' ? fanOfSector(zone) : fanOfPolygon(zone);
  const pixels = fan.longest * camera.scale;
  if (!(pixels > 0) || !isInView(zone, pixels)) return;
  const rays = Math.ceil(Math.min(((fan.to - fan.from) * pixels) / PIXELS_PER_RAY, mostRays));
  pen.beginPath();
  if (fan.to - fan.from < 6.28) pen.moveTo(across(zone.x), down(zone.y));
  for (let i = 0; i <= rays; i++) {
    const angle = fan.from + ((fan.to - fan.from) * i) / rays;
    const distance = state.level ? sightAlong(state.level, zone, angle, fan.reach(angle)) : fan.reach(angle);
    pen.lineTo(across(zone.x + Math.cos(angle) * distance), down(zone.y + Math.sin(angle) * distance));
  }
  pen.closePath();
  const opacity = (zone.color & 255) / 255;
  const fade = pen.createRadialGradient(across(zone.x), down(zone.y), 0, across(zone.x), down(zone.y), pixels);
  fade.addColorStop(0, css(zone.color, opacity));
  fade.addColorStop(1, css(zone.color, opacity / 5));
  pen.fillStyle = fade;
  pen.fill();
  if (zone.object !== state.selected) return;
  pen.strokeStyle = css(zone.color, opacity);
  pen.lineWidth = 1;
  pen.stroke();
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shape[]} zones sectors and polygons
 */
export function paintZones(pen, zones) {
  const share = Math.max(8, Math.min(MOST_RAYS, RAY_BUDGET / zones.length));
  for (const zone of zones) paintZone(pen, zone, zone.object === state.selected ? MOST_RAYS : share);
}
