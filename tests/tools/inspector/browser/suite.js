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

// Lets that much game time pass, in steps, and leaves the game paused.
export async function advance(page, seconds) {
  await page.evaluate(async (wanted) => {
    const { get, post } = await import('/link.js');
    const { readPacket } = await import('/packet.js');
    const now = async () => readPacket(await (await get('frame', { layers: 0, next: 9e15 })).arrayBuffer()).moment;
    await post('pace', { paused: 1 });
    const start = await now();
    const end = start.time + wanted;
    let { time } = start;
    for (; time < end - start.step / 2; { time } = await now()) await post('step', { until: end + start.step / 4 });
    while (window.inspected.state.moment.time !== time) await new Promise(requestAnimationFrame);
  }, seconds);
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
