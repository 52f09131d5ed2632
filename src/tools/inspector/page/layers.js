/** @file Which layers are drawn, and for whom. */
import { button, el, having, on, show } from './dom.js';
import { state } from './state.js';

/** @typedef {'everyone' | 'selected' | 'nobody'} Audience */

/** In the order of wits_layer. Until it is clicked, a layer is for everyone while there are at most `crowd` bodies. */
const LAYERS = [
  { label: 'Sight', color: '#9cc4ff', crowd: 8, about: 'Zones of sight, coloured by awareness' },
  { label: 'Route', color: '#7f8ca3', crowd: Infinity, about: "The director's way through the level" },
  { label: 'Places', color: '#7f8ca3', crowd: Infinity, about: 'Weapons, patrol points and other places' },
  { label: 'Cover', color: '#5fd68b', crowd: -1, about: 'Cover, and why it is of no use against the target' },
  { label: 'Claims', color: '#ff9152', crowd: 60, about: 'Who has reserved what, and marks' },
  { label: 'Squads', color: '#b39dff', crowd: 60, about: 'Members, tactics and roles' },
  { label: 'Paths', color: '#c9d3e0', crowd: 60, about: 'Routes, and where the steps of a plan lead' },
  { label: 'Sound', color: '#4fd8d2', crowd: -1, about: 'The way that each noise came' },
  { label: 'Beliefs', color: '#f08ce0', crowd: -1, about: 'Where others are believed to be, and where they are' },
  { label: '', color: '', crowd: Infinity, about: 'Bodies, which are always drawn' },
  { label: 'Meters', color: '#ffc94d', crowd: 60, about: 'How near each is to detecting someone' },
  { label: 'Names', color: '#5aa9ff', crowd: 200, about: 'Names and running actions' },
  { label: 'Speech', color: '#f2f5fa', crowd: Infinity, about: 'Barks' },
];
const WORDS = { everyone: 'for everyone', selected: 'for the selected agent', nobody: 'off' };
/** @type {Record<Audience, Audience>} */
const NEXT = { everyone: 'selected', selected: 'nobody', nobody: 'everyone' };

/** @type {Map<number, Audience>} */
const chosen = new Map();

/**
 * @param {number} index
 * @returns {Audience}
 */
function audienceOf(index) {
  return chosen.get(index) ?? (state.bodies.size <= LAYERS[index].crowd ? 'everyone' : 'selected');
}

on('layer', (index) => chosen.set(Number(index), NEXT[audienceOf(Number(index))]));

/** @returns {{layers: number, selected_layers: number}} as a frame is asked for */
export function layerBits() {
  /** @type {(audience: Audience) => number} */
  const bits = (audience) => LAYERS.reduce((sum, _, i) => (audienceOf(i) === audience ? sum + 2 ** i : sum), 0);
  return { layers: bits('everyone'), selected_layers: bits('selected') };
}

export function showLayers() {
  show(
    'layers',
    LAYERS.map(
      ({ label, color, about }, i) =>
        label &&
        having(button(`.${audienceOf(i)}`, 'layer', i, label), {
          '--tone': color,
          title: `${about}: ${WORDS[audienceOf(i)]}`,
        }),
    ),
    state.moment.clipped && el('span.tag.wary', 'too much to draw it all: a layer shows 3,000 shapes'),
  );
}
