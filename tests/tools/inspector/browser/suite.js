// What every file of browser tests shares. `node test_SUBJECT.js WITS [PART OF A TEST'S NAME]` prints TAP.
//
// A game runs by the wall clock, however slow the machine is. So a test waits only for a state that lasts, clicks only
// on what stands still, and looks at a fight only in a recording.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const harness = await import('./harness.js').catch((error) => {
  if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
});
if (!harness?.findChromium()) {
  console.log('1..0 # SKIP Chromium or playwright-core is missing: tests/run installs them');
  process.exit(77);
}
export const { PATIENCE, launch, openPage, painted, spotOf, startGame, until } = harness;
export const [program, only = ''] = process.argv.slice(2);
export const folder = mkdtempSync(join(tmpdir(), 'wits browser '));
export const browser = await launch();
const tests = [];

export const test = (name, body) => name.includes(only) && tests.push({ name, body });
export const sees = (page, selector, text) =>
  page.locator(selector).filter({ hasText: text }).first().waitFor({ timeout: PATIENCE });
export const momentOf = (page) => page.evaluate(() => window.inspected.state.moment);
export const reaches = (page, time) => until(page, (wanted) => window.inspected.state.moment.time >= wanted, time);

export function edit(path, old, fresh) {
  const text = readFileSync(path, 'utf8');
  assert(text.includes(old), `${path} has no ${old}`);
  // In one step, so that the game never reads half of it.
  writeFileSync(join(folder, 'draft'), text.replace(old, fresh));
  renameSync(join(folder, 'draft'), path);
}

export function copyOf(source, name) {
  cpSync(source, join(folder, name), { recursive: true });
  return join(folder, name);
}

export async function playing(words, body) {
  const game = await startGame(program, ...words);
  let page, faults, ending;
  try {
    ({ page, faults } = await openPage(browser, game.address, { viewport: { width: 1200, height: 760 } }));
    await body(page, game);
    assert.deepEqual(faults, []);
  } finally {
    await page?.close();
    ending = await game.stop();
  }
  assert.equal(ending.status, 0, ending.complaints);
}

export async function pause(page) {
  await page.click('#pause');
  await sees(page, '#mode', 'paused');
}

// Banners fade and the timeline scrolls by game time. At this speed both outlast the longest wait.
export async function slowDown(page) {
  await page.click('#speeds >> text=0.1×');
  await until(page, () => window.inspected.state.moment.speed < 0.2);
}

// Lets that much game time pass, in steps, and leaves the game paused. Gives the names and actions on the map, and the
// selected agent's explanation, at `looks` evenly spaced moments.
export function advance(page, seconds, looks = 1) {
  return page.evaluate(
    async ([wanted, count]) => {
      const { get, getJson, post } = await import('/link.js');
      const { readPacket } = await import('/packet.js');
      const { state } = window.inspected;
      const frame = async () =>
        readPacket(await (await get('frame', { next: 9e15, edition: state.moment.edition })).arrayBuffer());
      await post('pace', { paused: 1 });
      let now = await frame();
      const { time: start, step } = now.moment;
      const seen = [];
      for (let look = 1; look <= count; look++) {
        const end = start + step * Math.round((wanted * look) / count / step);
        for (; now.moment.time < end - step / 2; now = await frame()) await post('step', { until: end });
        const why = (await getJson('agent', { id: state.selected }))?.text ?? '';
        seen.push({ texts: now.shapes.filter(({ type }) => type === 'text'), why });
      }
      while (state.moment.time !== now.moment.time) await new Promise(requestAnimationFrame);
      return seen;
    },
    [seconds, looks],
  );
}

// Sends what a key or a click would, and gives the game's refusal, if any. For what has to hit a moving target.
export const input = (page, fields) =>
  page.evaluate(async (query) => (await (await import('/link.js')).post('input', query)).text, fields);

// The marker of the body with that name, as of the latest frame.
export const bodyOf = (page, name) =>
  until(
    page,
    (wanted) => {
      const { shapes, bodies } = window.inspected.state;
      return bodies.get(shapes.find(({ what, text }) => what === 'name' && text === wanted)?.object);
    },
    name,
  );

export async function moveBody(page, name, x, y) {
  assert.equal(await input(page, { type: 'drag', object: (await bodyOf(page, name)).object, x, y }), '');
}

export async function showMoment(page, time) {
  await page.evaluate(async (wanted) => {
    await (await import('/link.js')).post('pace', { paused: 1 });
    const slider = document.getElementById('scrub');
    slider.value = wanted;
    slider.dispatchEvent(new Event('input'));
  }, time);
  await until(
    page,
    (wanted) => window.inspected.state.moment.paused && Math.abs(window.inspected.state.moment.time - wanted) < 0.1,
    time,
  );
}

// The page drops a key that is pressed while the player is busy.
export const isReady = (page, pressed) =>
  until(
    page,
    (wanted) => window.inspected.state.offer.controls.some(({ key, obstacle }) => key === wanted && !obstacle),
    pressed,
  );

export async function select(page, name) {
  const { x, y } = await spotOf(page, name);
  await page.mouse.click(x, y);
  await sees(page, '#who h1', name);
}

export const YARD = 'tests/tools/inspector/browser/yard';
export const RANGE = 'tests/tools/inspector/browser/range';

export async function runTests() {
  console.log(`1..${tests.length}`);
  for (const [i, { name, body }] of tests.entries()) {
    try {
      await body();
      console.log(`ok ${i + 1} - ${name}`);
    } catch (error) {
      console.log(`not ok ${i + 1} - ${name}\n${String(error.stack).replace(/^/gmu, '# ')}`);
      process.exitCode = 1;
    }
  }
  await browser.close();
  rmSync(folder, { recursive: true });
}
