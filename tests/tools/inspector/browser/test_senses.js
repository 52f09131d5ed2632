// Why an agent does not see or hear, stance on the map, and meetings. Every game is paused, and moves only in steps.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { advance, folder, moveBody, playing, runTests, sees, select, showMoment, test, until } from './suite.js';

function makeScenario(name, level, cast, script) {
  const root = join(folder, name);
  mkdirSync(join(root, 'ai'), { recursive: true });
  writeFileSync(join(root, 'level.txt'), level.join('\n'));
  writeFileSync(join(root, 'ai/main.lua'), `local wits = require "wits"\n${script}`);
  writeFileSync(
    join(root, 'scenario.lua'),
    `local game = require "game"
    require "game.common"
    game.scenario { level = "level.txt", seconds = 100, markers = { a = "a", b = "b" } }
    ${cast}`,
  );
  return root;
}

test('the panel says why a crouching thief is not seen or heard, live and in the past', async () => {
  const root = makeScenario(
    'watch',
    ['................', '...a....#..b....', '................', '................', '................'],
    `game.cast "a" { character = "guard", names = { "Ada" }, body = "human", team = "guards", facing = "east" }
    game.animation "cough" { seconds = 0.1, effects = { { "noise", kind = "cough", radius = 3 } } }
    game.cast "b" { names = { "Thief" }, body = "human", team = "thieves", fights = { when = "never" },
      steps = { { "cough" }, { "wait", seconds = 90, stance = "crouch" } } }`,
    'wits.character "guard" { senses = { sight = { zones = { { range = 20, angle = 90, seconds = 5 } } } } }',
  );
  await playing([root, '--paused'], async (page) => {
    await advance(page, 1.5);
    await select(page, 'Ada');
    await page.click('#tabs >> text=Knows');
    await sees(page, '.sight .tag', 'blocked');
    await until(page, () =>
      window.inspected.state.shapes.some(({ what, text }) => what === 'stance' && text === 'crouch'),
    );
    await page.click('text=Did it hear');
    await sees(page, '.noise', 'too far. It carries 3.0 m, and is 8.0 m away');
    await moveBody(page, 'Thief', 1.5, 1.5);
    await advance(page, 0.5);
    await sees(page, '.sight .tag', 'out of view');
    await moveBody(page, 'Thief', 9.5, 3.5);
    await advance(page, 1);
    await sees(page, '.sight .tag', 'filling');
    await sees(page, '.sight .factor', 'exposure ×0.7');
    await showMoment(page, 1);
    await sees(page, '.sight .tag', 'blocked');
  });
});

test('the panel shows a meeting, and why an agent is in none', async () => {
  const root = makeScenario(
    'chat',
    ['................', '.a.a..........b.', '................'],
    `game.cast "a" { character = "villager", names = { "Ada", "Bea" }, body = "human", team = "village" }
    game.cast "b" { extends = "a", names = { "Cy" } }`,
    `wits.facts { spoke = wits.outcome }
    wits.action "speak" { effects = { spoke = true }, run = function(agent) agent:wait(60) end }
    wits.goal "speak" { ordered = true, priority = 0.4, wants = { spoke = true } }
    wits.tactic "chat" {
      meet_within = 4, priority = function() return 1 end, roles = { { name = "host" }, { name = "guest" } },
      stages = { { name = "news", timeout = 60, orders = { { goal = "speak" } } } },
    }
    wits.character "villager" { goals = "speak", actions = "speak", tactics = { "chat" } }`,
  );
  await playing([root, '--paused'], async (page) => {
    await advance(page, 3);
    await select(page, 'Ada');
    await sees(page, '#panel h2', 'Meeting2 members');
    await sees(page, '#panel .card', /chat.*news.*priority.*as guest/u);
    await select(page, 'Cy');
    await page.click('text=Why it is in no meeting');
    await sees(page, '#panel details[open] .item', /chat.*needs 1 more within 4 m/u);
  });
});

await runTests();
