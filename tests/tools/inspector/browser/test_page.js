// The designer's loop, in Chromium.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  PATIENCE,
  RANGE,
  YARD,
  browser,
  copyOf,
  edit,
  folder,
  isReady,
  momentOf,
  openPage,
  painted,
  pause,
  playing,
  program,
  reaches,
  runTests,
  sees,
  select,
  showMoment,
  slowDown,
  spotOf,
  startGame,
  test,
  until,
} from './suite.js';

test('the Tuning tab shows where each value came from, and follows a save', async () => {
  const range = copyOf(RANGE, 'tuned');
  const script = join(range, 'ai/sentry.lua');
  edit(
    script,
    'wits.character "sentry" {',
    `wits.tuning { patience = 8, reach = 0.125, nerve = 1 }
     wits.difficulty "normal" { tuning = { patience = 0.5 } }
     wits.character "sentry" { tuning = { patience = 20 },`,
  );
  edit(join(range, 'scenario.lua'), 'character = "sentry",', 'character = "sentry", tuning = { nerve = 3 },');
  await playing([range], async (page) => {
    await select(page, 'Bea');
    await page.click('#tabs >> text=Tuning');
    await sees(page, '#panel .item', /patience.*10.*20 from sentry, × 0\.5 on normal/su);
    await sees(page, '#panel .item', /nerve.*3.*Set by the game, in place of 1 by default/su);
    await sees(page, '#panel .pairs', /reach.*0\.125/su);
    edit(script, ', nerve = 1', '');
    await sees(page, '#panel .item', /nerve.*parked/su);
    await page.click('#panel .item:has-text("patience") >> .where');
    await sees(page, '#source .here', 'patience = 20');
  });
});

test('the World tab switches the language of the barks, and back', async () => {
  const range = copyOf(RANGE, 'translated');
  const script = join(range, 'ai/sentry.lua');
  writeFileSync(join(range, 'ai/lines.csv'), 'concept,text,fr\nidle,All quiet.,Tout est calme.\n');
  edit(script, 'agent:wait(0.5)', 'agent:say("idle") agent:wait(0.5)');
  edit(
    script,
    'wits.character "sentry" {',
    `wits.barks "sentry" { sheet = "lines.csv", cooldown = 0 }
     wits.language "fr" { sheet = "lines.csv" }
     wits.character "sentry" { barks = { "sentry" },`,
  );
  await playing([range], async (page) => {
    await page.click('#tabs >> text=World');
    for (const name of ['fr', 'as written']) {
      await page.click(`[data-do="language"]:text-is("${name}")`);
      await sees(page, '[data-do="language"][aria-pressed="true"]', name);
    }
  });
});

test('select, edit a script, see the plan change, break it, see the error, scrub back and go on', async () => {
  const yard = copyOf(YARD, 'edited');
  const script = join(yard, 'ai/people.lua');
  await playing([yard], async (page) => {
    await reaches(page, 1.5);
    await slowDown(page);
    await select(page, 'Bea');
    await sees(page, '.steps .running', 'read');
    await sees(page, '#panel .item', /eat.*no plan.*the larder is locked/su);
    await page.click('#tabs >> text=Actions');
    await sees(page, '#panel .item', /doze.*3 dearer/su);
    await page.click('#panel .item:has-text("doze") >> .where');
    await sees(page, '#source .here', 'wits.action "doze"');
    await page.keyboard.press('Escape');
    await page.click('#tabs >> text=Goals');

    edit(script, 'cost = 4', 'cost = 0.5');
    await sees(page, '#notices .notice', /Changed action doze/u);
    await sees(page, '#notices .replanned', /Bea now plans rest: doze in place of rest: read/u);
    await sees(page, '.steps .running', 'doze');

    edit(script, 'cost = 0.5', 'cots = 0.5');
    await sees(page, '#notices .fault p', /people\.lua:\d+.*did you mean "cost"/u);
    await sees(page, '#notices .fault pre', 'cots = 0.5');
    await reaches(page, (await momentOf(page)).time + 0.2);
    await sees(page, '.steps .running', 'doze');
    edit(script, 'cots = 0.5', 'cost = 0.25');
    await page.locator('#notices .fault').waitFor({ state: 'detached' });

    await painted(page);
    const spot = await page.evaluate(async () => {
      const { left, top } = document.getElementById('timeline').getBoundingClientRect();
      return { x: left + (await import('/timeline.js')).xOf(1.2), y: top + 8 };
    });
    await page.mouse.click(spot.x, spot.y);
    await sees(page, '#mode', 'past');
    await sees(page, '.steps .running', 'read');
    const { time, to } = await momentOf(page);
    assert(Math.abs(time - 1.2) < 0.1 && to > time + 0.3, `${time} of ${to}`);

    await page.click('text=Continue from here');
    await sees(page, '#mode', 'live');
    await sees(page, '.steps li', /doze.*0\.25/su);
    assert.equal((await momentOf(page)).from, 0);
  });
});

test('play, shoot, throw, place and drag, and open the recording', async () => {
  const recording = join(folder, 'range.wits');
  let end;
  await playing([RANGE, '--record', recording], async (page) => {
    await page.click('text=Play as Visitor');
    await sees(page, '.hud b', 'pistol 8');
    const start = await spotOf(page, 'Visitor');
    await page.keyboard.down('s');
    await until(
      page,
      (south) => window.inspected.state.shapes.some(({ text, y }) => text === 'Visitor' && y > south + 0.5),
      start.south,
    );
    await page.keyboard.up('s');
    await page.keyboard.press('c');
    await sees(page, '.hud .on', 'Crouch');
    await page.mouse.move(start.x + 40, start.y + 20);
    await isReady(page, 'g');
    await page.keyboard.press('g');
    await sees(page, '.hud b', 'grenades 1');
    await isReady(page, 'mouse1');
    await page.mouse.down();
    await sees(page, '.hud b', /pistol [0-7]/u);
    await page.mouse.up();
    await until(page, () =>
      [...window.inspected.log.tracks.values()].some(({ goals }) => goals.some(({ name }) => name === 'keep_down')),
    );
    await page.click('text=Stop playing');
    await page.locator('.hud').waitFor({ state: 'detached' });

    await pause(page);
    const { time } = await momentOf(page);
    await page.keyboard.press('.');
    await reaches(page, time + 0.01);
    assert(Math.abs((await momentOf(page)).time - time - 0.02) < 1e-6);
    const bea = await spotOf(page, 'Bea');
    const free = await page.evaluate(() => {
      const { left, top } = document.getElementById('map').getBoundingClientRect();
      return [12.5, 20.5].map((x) => ({ x: left + window.inspected.across(x), y: top + window.inspected.down(6.3) }));
    });
    await page.mouse.move(bea.x, bea.y);
    await page.mouse.down();
    await page.mouse.move(free[0].x, free[0].y, { steps: 3 });
    await page.mouse.up();
    await until(page, () =>
      window.inspected.state.shapes.some(({ text, x }) => text === 'Bea' && Math.abs(x - 12.5) < 0.2),
    );
    await page.click('text=Place…');
    await page.click('#tools button >> text=/^sentry$/i');
    await page.mouse.click(free[1].x, free[1].y);
    await until(
      page,
      () => [...window.inspected.state.bodies.values()].filter(({ what }) => what === 'agent').length === 3,
    );
    await page.keyboard.press('Escape');

    await page.keyboard.press('Space');
    await page.click('#tabs >> text=Cost');
    await sees(page, '#panel', /callbacks.*\.lua:\d+/su);
    end = (await momentOf(page)).time + 0.2;
    await reaches(page, end + 0.2);
  });
  await playing([recording], async (page) => {
    await sees(page, '#mode', 'recording');
    await until(page, () => window.inspected.state.level?.width === 24 && window.inspected.log.tracks.size === 3);
    await showMoment(page, end);
    assert.equal((await momentOf(page)).astray, false);
    assert(Math.abs((await spotOf(page, 'Bea')).east - 12.5) < 0.2);
    await select(page, 'Bea');
    await sees(page, '#panel', 'chosen');
  });
});

test('the overlays and the tabs show a moment of a fight in the warehouse', async () => {
  const recording = join(folder, 'fight.wits');
  execFileSync(program, ['run', 'examples/warehouse', '--seconds', '12', '--record', recording]);
  await playing([recording], async (page) => {
    await until(page, () => window.inspected.state.level?.width === 38 && window.inspected.log.tracks.size === 3);
    await showMoment(page, 5);
    await select(page, 'Cole');
    const counts = new Set();
    for (const [key, legend] of [
      ['j', 'Notices'],
      ['k', 'Hears a noise'],
      ['l', 'Can hit'],
    ]) {
      await page.keyboard.press(key);
      await sees(page, '.legend', legend);
      counts.add(
        await until(
          page,
          (seen) => !seen.includes(window.inspected.state.cells.length) && window.inspected.state.cells.length,
          [...counts],
        ),
      );
    }
    for (const [tab, text] of [
      ['Knows', 'armed'],
      ['History', 'patrol'],
      ['World', 'Baker'],
    ]) {
      await page.click(`#tabs >> text=${tab}`);
      await sees(page, '#panel', text);
    }
    await showMoment(page, 11.5);
    await page.click('#tabs >> text=Goals');
    await sees(page, '#panel', 'chosen');
  });
});

test('a script that is saved during a pause loads at once, and the game stays where it was', async () => {
  const yard = copyOf(YARD, 'paused');
  const script = join(yard, 'ai/people.lua');
  await playing([yard], async (page) => {
    await select(page, 'Bea');
    await sees(page, '.steps .running', 'read');
    await slowDown(page);
    await pause(page);
    const { time } = await momentOf(page);
    edit(script, 'cost = 4', 'cots = 4');
    await sees(page, '#notices .fault p', /did you mean "cost"/u);
    edit(script, 'cots = 4', 'cost = 0.5');
    await sees(page, '#notices .notice', /Changed action doze/u);
    assert.equal((await momentOf(page)).time, time);
    await page.click('#pause');
    await sees(page, '#notices .replanned', /Bea now plans rest: doze in place of rest: read/u);
  });
});

test('a saved level shows at once, even while paused, and a broken scenario is a banner', async () => {
  const yard = copyOf(YARD, 'rebuilt');
  await playing([yard], async (page) => {
    await pause(page);
    edit(join(yard, 'yard.txt'), '#............#', '#.....##.....#');
    await until(page, () => window.inspected.state.level.terrain[14 + 6] === 1);
    edit(join(yard, 'scenario.lua'), 'title = "The yard"', 'titel = "The yard"');
    await sees(page, '#notices .fault', /scenario\.lua:\d+.*titel/u);
    edit(join(yard, 'scenario.lua'), 'titel', 'title');
    await page.locator('#notices .fault').waitFor({ state: 'detached' });
    edit(join(yard, 'yard.txt'), '#............#', '#.....r......#');
    await until(page, () => window.inspected.state.bodies.size === 3);
  });
});

test('in the dungeon a turn waits for the player', () =>
  playing(['examples/dungeon'], async (page) => {
    await page.click('text=Play as Hero');
    await sees(page, '.hud', 'Wait a turn');
    const { time } = await momentOf(page);
    await page.waitForTimeout(800);
    assert.equal((await momentOf(page)).time, time);
    await page.keyboard.press('z');
    await sees(page, '#clock', `turn ${time + 1}`);
  }));

test('markup in a title, a name, a bark, a reason, an error and a script stays text', async () => {
  const markup = '<img src=x onerror=alert(1)>';
  const yard = copyOf(YARD, 'marked');
  edit(join(yard, 'scenario.lua'), 'The yard', markup);
  edit(join(yard, 'scenario.lua'), 'Ada', markup);
  for (const words of ['A good book.', 'the larder is locked']) edit(join(yard, 'ai/people.lua'), words, markup);
  await playing([yard], async (page) => {
    await slowDown(page);
    const isText = async (selector) => {
      await sees(page, selector, markup);
      assert.equal(await page.locator('img').count(), 1);
    };
    for (const selector of ['#title', '#who h1', '#panel .why']) await isText(selector);
    await until(
      page,
      (text) => [...window.inspected.log.tracks.values()].some(({ barks }) => barks[0]?.detail === text),
      markup,
    );
    await painted(page);
    const box = await page.locator('#timeline').boundingBox();
    await page.mouse.move(box.x + 121, box.y + 21);
    await isText('#tip');
    await page.click('#panel .card .where');
    await isText('#source');
    await page.keyboard.press('Escape');
    edit(join(yard, 'ai/people.lua'), `return false, "${markup}"`, `error("${markup}")`);
    for (const selector of ['#notices .fault p', '#notices .fault pre']) await isText(selector);
    await page.click('#tabs >> text=World');
    await isText('#panel .roster');
  });
});

test('a page without the token can look and not touch, and says when the game is gone', async () => {
  const game = await startGame(program, YARD);
  try {
    const { page, faults } = await openPage(browser, game.address.split('#')[0]);
    await sees(page, '#who h1', 'Ada');
    await page.click('#pause');
    // It is hidden again within seconds, but keeps its text.
    await page.locator('#toast', { hasText: 'token' }).waitFor({ state: 'attached', timeout: PATIENCE });
    await reaches(page, (await momentOf(page)).time + 0.3);
    await game.stop();
    await sees(page, '#mode', 'no game');
    assert.deepEqual(faults, []);
  } finally {
    await game.stop();
  }
});

test("a query's candidates are listed, and drawn from red to green", async () => {
  await playing(['tests/tools/inspector/browser/tower'], async (page) => {
    await reaches(page, 1);
    await pause(page);
    await select(page, 'Ada');
    await page.click('#tabs >> text=Actions');
    await page.click('#panel >> text=Query perch');
    await sees(page, '#panel .item', /tower_1.*chosen.*height 1 from 6/su);
    await sees(page, '#panel .item', /tower_2.*Failed reachable: there is no route/su);
    const isColored = ([x, y, strongest]) => {
      const { across, down } = window.inspected;
      const pen = document.getElementById('map').getContext('2d');
      const [red, green, blue] = pen.getImageData(across(x), down(y), 1, 1).data;
      return strongest === 'green' ? green > 2 * red && green > 2 * blue : red > 2 * green && red > 2 * blue;
    };
    await until(page, isColored, [7.5, 4.5, 'green']);
    await until(page, isColored, [3.5, 2.5, 'red']);
    await page.click('#panel .choices >> text=near_dummy');
    await sees(page, '#panel .why', /of \d+ candidates passed; \d+ failed distance/u);
  });
});

await runTests();
