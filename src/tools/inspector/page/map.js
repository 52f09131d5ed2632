/** @file The map: the level, and each frame's shapes over it. */
/** @import { Level } from './level.js' */
/** @import { Shape } from './types.js' */
import { camera, isInView, startFollowing, updateCamera } from './camera.js';
import { button, byId, having, on, show } from './dom.js';
import { paintGround } from './ground.js';
import { paintLabels } from './labels.js';
import { paintCandidates, showsCandidates } from './queries.js';
import { paintCells } from './senses.js';
import { paintFocus, paintShapes } from './shapes.js';
import { onSelect, state } from './state.js';
import { surfaceOf } from './surface.js';
import { paintZones } from './zones.js';

const canvas = /** @type {HTMLCanvasElement} */ (byId('map'));

/** The ground is painted again only when the camera or the level has changed. */
const ground = {
  canvas: document.createElement('canvas'),
  view: '',
  /** @type {Level | undefined} */ level: undefined,
};

on('camera', (mode) => {
  if (mode === 'follow') startFollowing();
  else camera.mode = 'whole';
});

onSelect(() => {
  const body = state.bodies.get(state.selected);
  if (body && camera.mode !== 'unset' && !isInView(body, 0)) camera.mode = 'follow';
});

/**
 * @param {Shape} shape
 * @returns {boolean} whether it rates or labels a place, and so would be read as part of a query's picture
 */
const clashesWithQuery = ({ type, what }) =>
  what === 'cover' || what === 'verdict' || (type === 'text' && what === 'place');

export function paintMap() {
  const { pen, width, height } = surfaceOf(canvas);
  updateCamera(width, height);
  const view = [camera.x, camera.y, camera.scale, width, height, devicePixelRatio].join();
  if (view !== ground.view || state.level !== ground.level) {
    Object.assign(ground, { view, level: state.level });
    paintGround(surfaceOf(ground.canvas, canvas), state.level);
  }
  pen.drawImage(ground.canvas, 0, 0, canvas.width / devicePixelRatio, canvas.height / devicePixelRatio);
  paintCells(pen);
  const { bodies } = state;
  const shapes = showsCandidates() ? state.shapes.filter((shape) => !clashesWithQuery(shape)) : state.shapes;
  if (state.cells.length === 0)
    paintZones(
      pen,
      shapes.filter(({ what }) => what === 'zone'),
    );
  paintShapes(
    pen,
    shapes.filter(({ type, what }) => type !== 'text' && what !== 'zone'),
  );
  paintCandidates(pen);
  paintFocus(pen, bodies.get(state.hovered), '#ffffff66');
  paintFocus(pen, bodies.get(state.selected), '#ffffff');
  paintLabels(
    pen,
    shapes.filter(({ type }) => type === 'text'),
  );
}

export function showCamera() {
  show(
    'camera',
    [
      ['whole', 'Whole level'],
      ['follow', 'Follow'],
    ].map(([mode, label]) => having(button('', 'camera', mode, label), { 'aria-pressed': camera.mode === mode })),
  );
}
