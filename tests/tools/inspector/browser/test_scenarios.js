// Editing scenario.lua during play, and playing the examples.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  RANGE,
  advance,
  bodyOf,
  copyOf,
  edit,
  input,
  momentOf,
  moveBody,
  painted,
  playing,
  runTests,
  sees,
  showMoment,
  spotOf,
  test,
  until,
} from './suite.js';

const agentCount = (page, count) =>
  until(
    page,
    (wanted) => [...window.inspected.state.bodies.values()].filter(({ what }) => what === 'agent').length === wanted,
    count,
  );

// Resolves once the page has sent everything that its keys and clicks have queued.
const sent = (page) =>
  page.evaluate(async () => {
    (await import('/link.js')).send('input', { type: 'press', control: 'none' });
    const toast = document.getElementById('toast');
    toast.replaceChildren();
    while (!toast.textContent.includes('no such control')) await new Promise(requestAnimationFrame);
  });

test('a saved scenario keeps the game if it can, and otherwise says why and keeps the player', async () => {
  const range = copyOf(RANGE, 'scenario');
  const scenario = join(range, 'scenario.lua');
  await playing([range, '--paused'], async (page) => {
    await advance(page, 2);
    await page.click('text=Play as Visitor');
    await page.click('text=Place…');
    await page.click('#tools button >> text=/^sentry$/i');
    const ada = await spotOf(page, 'Ada');
    await page.mouse.click(ada.x, ada.y + 70);
    await agentCount(page, 3);
    const { time } = await momentOf(page);

    edit(scenario, 'title = "The range"', 'title = "The butts", --[[ renamed ]] seconds = 90');
    await sees(page, '#title', 'The butts');
    await sees(page, '#notices .news', 'The scenario is reloaded');
    assert.equal((await momentOf(page)).time, time);
    await agentCount(page, 3);

    // The new cast member comes first in the Place menu.
    edit(scenario, 'game.cast "sentry"', 'game.cast "aide" { body = "dummy" }\ngame.cast "sentry"');
    await sees(page, '#notices .news', 'restarts, because a game.cast has been added');
    await agentCount(page, 2);
    await page.mouse.click(ada.x, ada.y + 70);
    await agentCount(page, 3);
    await sees(page, '#game-controls', 'Stop playing');

    edit(scenario, 'seconds = 90', 'ticks_per_second = 10');
    await sees(page, '#notices .news', '`ticks_per_second` of game.scenario has changed');
    await page.keyboard.press('Escape');
    await sees(page, '.hud b', 'Visitor');
    await page.click('[data-do="step"]');
    await sees(page, '#clock', '0.10 s');

    await page.click('text=Place…');
    await page.click('#tools button >> text=/^aide$/i');
    edit(scenario, 'game.cast "aide" { body = "dummy" }', '');
    await until(page, () => window.inspected.state.tool === '');
  });
});

test('Continue from here goes back past a harmless save, and refuses to go past new walls', async () => {
  const range = copyOf(RANGE, 'walls');
  await playing([range, '--paused'], async (page) => {
    await advance(page, 3);
    edit(join(range, 'scenario.lua'), '-- A player', '-- One player');
    await sees(page, '#notices .news', 'The scenario is reloaded');
    await page.click('#speeds >> text=0.1×');
    await showMoment(page, 1.1);
    const { edition } = await momentOf(page);
    await page.click('text=Continue from here');
    await until(page, (old) => window.inspected.state.moment.edition !== old, edition);
    await advance(page, 3);
    edit(join(range, 'range.txt'), '#......................#', '#..........#...........#');
    await sees(page, '#notices .news', '1 cell changed');
    await showMoment(page, 1);
    await page.click('text=Continue from here');
    await page.locator('#toast', { hasText: 'cannot go back that far' }).waitFor({ state: 'attached' });
    assert.equal((await momentOf(page)).mode, 'past');
  });
});

test('the horde shows companions above the infected, the finish, who gets an order, and who is down', async () => {
  const horde = copyOf('examples/horde', 'horde');
  edit(
    join(horde, 'scenario.lua'),
    'game.cast "player"',
    `game.animation "trip" { seconds = 0.1, effects = { { "afflict", condition = "downed" } } }
     game.control "trip" { label = "Trip", key = "t", does = { "play", animation = "trip", on = "self" } }
     game.cast "player"`,
  );
  await playing([horde, '--paused'], async (page) => {
    await page.click('text=Play as Player');
    await sees(page, '.hud b', /metres from the finish \d+/u);
    await until(page, () => window.inspected.state.shapes.some(({ text }) => text === 'finish'));
    await page.evaluate((id) => window.inspected.select(id), (await bodyOf(page, 'Bea')).object);
    await sees(page, '.hud .recipients', 'Orders go to Bea');
    await page.keyboard.press('Escape');
    await sees(page, '.hud .recipients', 'Orders go to everyone');

    await page.keyboard.press('t');
    await sent(page);
    await advance(page, 0.3);
    await sees(page, '.hud .alert', 'Down');
    await until(page, () => window.inspected.state.shapes.some(({ text }) => text === 'down'));

    // The playground keeps bodies apart, so a pile is painted directly.
    await painted(page);
    const ash = await bodyOf(page, 'Ash');
    const painting = await page.evaluate(async (companion) => {
      const { across, down, camera } = window.inspected;
      const pen = new OffscreenCanvas(camera.width, camera.height).getContext('2d');
      const [x, y] = [camera.x, camera.y];
      const infected = Array.from({ length: 5 }, () => ({ ...companion, x, y, color: 0x010203ff }));
      (await import('/shapes.js')).paintShapes(pen, [{ ...companion, x, y }, ...infected]);
      return [...pen.getImageData(across(x), down(y), 1, 1).data];
    }, ash);
    assert.deepEqual(
      painting,
      [24, 16, 8, 0].map((shift) => (ash.color >>> shift) & 255),
    );
  });
});

test('in the dungeon the hero steps and strikes diagonally', async () => {
  const dungeon = copyOf('examples/dungeon', 'dungeon');
  writeFileSync(join(dungeon, 'dungeon.txt'), '#######\n#@....#\n#.....#\n#.....#\n#....o#\n#######\n');
  edit(join(dungeon, 'scenario.lua'), 'character = "ogre"', 'character = false');
  await playing([dungeon, '--paused'], async (page) => {
    await page.click('text=Play as Hero');
    await sees(page, '.hud', 'two keys for a diagonal');
    const turn = async (...keys) => {
      for (const key of keys) await page.keyboard.down(key);
      for (const key of keys) await page.keyboard.up(key);
      await sent(page);
      await advance(page, 1);
      const { x, y } = await bodyOf(page, 'Hero');
      return [x, y];
    };
    assert.deepEqual(await turn('d', 's'), [2.5, 2.5]);
    assert.deepEqual(await turn('d'), [3.5, 2.5]);
    assert.deepEqual(await turn('Numpad3'), [4.5, 3.5]);
    assert.deepEqual(await turn('ArrowDown', 'ArrowRight'), [4.5, 3.5]);
    const { object } = await bodyOf(page, 'Ogre');
    await until(
      page,
      (id) => window.inspected.state.shapes.some((each) => each.what === 'health' && each.object === id),
      object,
    );
  });
});

test('in the stealth example a takedown works only from behind', () =>
  playing(['examples/stealth', '--paused'], async (page) => {
    await page.click('text=Play as Intruder');
    await sees(page, '.hud', 'Take down');
    const takeDown = async (name, side) => {
      const { x, y, rest } = await bodyOf(page, name);
      await moveBody(page, 'Intruder', x + side * rest[0], y + side * rest[1]);
      assert.equal(await input(page, { type: 'aim', x, y }), '');
      await until(page, () =>
        window.inspected.state.offer.controls.some(({ key, obstacle }) => key === 'f' && !obstacle),
      );
      await page.keyboard.press('f');
      await sent(page);
      await advance(page, 1.5);
      return (await bodyOf(page, name)).what;
    };
    assert.equal(await takeDown('Dunn', 1), 'agent');
    await sees(page, '#notices .news', 'Dunn fends off the takedown');
    await page.click('text=Restart');
    await until(page, () => window.inspected.state.moment.time === 0);
    assert.equal(await takeDown('Dunn', -1), 'body');
  }));

test('the boss shows its wind-up, and the player dodges it with the space bar', () =>
  playing(['examples/boss', '--paused'], async (page) => {
    await page.click('text=Play as Knight');
    await sees(page, '.hud', 'Dodge');
    const warden = await bodyOf(page, 'Warden');
    await moveBody(page, 'Knight', warden.x - 2, warden.y);
    assert.equal(await input(page, { type: 'aim', x: warden.x, y: warden.y }), '');
    await advance(page, 1);
    await until(page, () =>
      window.inspected.state.shapes.some(({ what, text }) => what === 'wind_up' && text === 'slam'),
    );
    await page.keyboard.press('Space');
    await sent(page);
    await advance(page, 1);
    await sees(page, '#notices .news', 'Knight dodges the slam');
  }));

await runTests();
