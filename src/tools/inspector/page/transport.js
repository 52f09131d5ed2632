/** @file The controls of time: pause, step, speed, and the way to and from the past. */
import { button, byId, having, on, show } from './dom.js';
import { clamp, clock, percent } from './format.js';
import { send } from './link.js';
import { playhead, state } from './state.js';

const SPEEDS = [
  { speed: 0.1, label: '0.1×' },
  { speed: 0.3, label: '0.3×' },
  { speed: 1, label: '1×' },
  { speed: 4, label: '4×' },
];

const slider = /** @type {HTMLInputElement} */ (byId('scrub'));

/** @param {number} time to show; at or after the present, the live game */
export function seek(time) {
  const { mode, from, to } = state.moment;
  if (mode !== 'recording' && time >= to) send('present', {}, { stream: 'seek' });
  else send('seek', { time: clamp(time, from, to), wait: 0 }, { stream: 'seek' });
}

on('pause', () => send('pace', { paused: Number(!state.moment.paused) }));
on('speed', (speed) => send('pace', { speed }));
on('faster', (change) => {
  const index = SPEEDS.findIndex(({ speed }) => speed >= state.moment.speed);
  send('pace', { speed: SPEEDS[clamp(index + Number(change), 0, SPEEDS.length - 1)].speed });
});
on('step', () => send('step'));
on('step-back', () => seek(playhead() - state.moment.step));
on('seek', (time) => {
  if (Number(time) < state.moment.to) send('seek', { time, exact: 1, wait: 0 });
  else seek(Number(time));
});
on('present', () => {
  send('present');
  send('pace', { paused: 0 });
});
on('rewind', () => send('input', { type: 'rewind', time: playhead() }));

let isSliding = false;
slider.addEventListener('input', () => seek(slider.value === slider.max ? state.moment.to : slider.valueAsNumber));
slider.addEventListener('pointerdown', () => {
  isSliding = true;
});
addEventListener('pointerup', () => {
  if (isSliding) slider.blur();
  isSliding = false;
});

export function showTransport() {
  const { title, mode, from, to, paused, speed } = state.moment;
  const time = playhead();
  const standing = !state.isConnected ? 'no game' : mode === 'live' && paused ? 'paused' : mode;
  const name = title ? `${title} · Wits` : 'Wits';
  if (document.title !== name) document.title = name;
  show('title', title);
  show('clock', clock(time, 2));
  show('mode', standing);
  byId('mode').dataset.mode = standing;
  byId('pause').classList.toggle('paused', paused);
  byId('stage').classList.toggle('past', mode === 'past');
  byId('seeking').hidden = !state.seeking;
  if (state.seeking) {
    show('seeking', `Replaying to ${clock(time)}`);
    byId('seeking').style.setProperty('--share', percent(state.seeking.share));
  }
  show(
    'speeds',
    SPEEDS.map((each) => having(button('', 'speed', each.speed, each.label), { 'aria-pressed': each.speed === speed })),
  );
  if (isSliding) return;
  Object.assign(slider, { min: from, max: to, value: time, disabled: to <= from });
  show(
    'past-controls',
    mode === 'past' && [
      state.offer.rewinds &&
        having(button('.primary', 'rewind', '', 'Continue from here'), {
          title: 'Take the game back to this moment, and go on under the scripts as they are now',
        }),
      button('', 'present', '', 'Back to live'),
    ],
  );
}
