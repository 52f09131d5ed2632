/** @file The cells that the selected agent can see, hear or shoot, with their buttons and their legend. */
import { button, el, having, on, show } from './dom.js';
import { boxOf } from './ground.js';
import { state } from './state.js';

/** A cell takes the first band whose `from` its value reaches. cells.h says what the values are. */
export const SENSES = [
  {
    name: 'see',
    label: 'Sees',
    key: 'j',
    legend: 'Notices someone standing within',
    bands: [
      { from: 2, label: '½ s', color: '#ffc94d80' },
      { from: 0.5, label: '2 s', color: '#ffc94d4d' },
      { from: 0, label: 'longer', color: '#ffc94d24' },
    ],
  },
  {
    name: 'hear',
    label: 'Hears',
    key: 'k',
    legend: 'Hears a noise that carries',
    bands: [
      { from: 10, label: '20 m', color: '#4fd8d21f' },
      { from: 4, label: '10 m', color: '#4fd8d247' },
      { from: 0, label: '4 m', color: '#4fd8d27a' },
    ],
  },
  {
    name: 'shoot',
    label: 'Shoots',
    key: 'l',
    legend: 'Can hit someone',
    bands: [
      { from: 2, label: 'even crouching', color: '#ff626252' },
      { from: 0, label: 'standing', color: '#ff62621f' },
    ],
  },
];

on('sense', (name) => {
  state.sense = state.sense === name ? '' : name;
});

/** @param {CanvasRenderingContext2D} pen */
export function paintCells(pen) {
  const { level } = state;
  const sense = SENSES.find(({ name }) => name === state.sense);
  if (!level || !sense) return;
  for (const { x, y, value } of state.cells) {
    const { left, top, right, bottom } = boxOf(level, x, y);
    const gap = Number(right - left > 8);
    pen.fillStyle = sense.bands.find(({ from }) => value >= from)?.color ?? '';
    pen.fillRect(left + gap, top + gap, right - left - gap, bottom - top - gap);
  }
}

export function showSenses() {
  const sense = SENSES.find(({ name }) => name === state.sense);
  show(
    'senses',
    state.level &&
      state.bodies.get(state.selected)?.what === 'agent' && [
        el(
          'div.segments',
          SENSES.map(({ name, label, key }) =>
            having(button('', 'sense', name, label, el('kbd', key.toUpperCase())), {
              'aria-pressed': name === state.sense,
            }),
          ),
        ),
        sense &&
          el(
            'div.legend',
            sense.legend,
            sense.bands.map(({ label, color }) => [having(el('i'), { '--tone': color }), label]),
          ),
      ],
  );
}
