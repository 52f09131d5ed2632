// Starting `wits play` and Chromium, for the browser tests and the page's benchmark.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { chromium } from 'playwright-core';

// Milliseconds. Nothing here is timed: this only ends a wait that would be endless. Lower it while writing a test.
export const PATIENCE = Number(process.env.WITS_PATIENCE ?? 60000);

export function findChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

export function launch() {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--no-first-run',
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
    ],
  });
}

// Gives the page's address, and a function that ends the game and gives its exit status.
export async function startGame(program, ...words) {
  const game = spawn(program, ['play', '--no-browser', '--seconds', '600', ...words], {
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let complaints = '';
  game.stderr.on('data', (text) => {
    complaints += text;
  });
  const closed = once(game, 'close');
  const [line] = await Promise.race([once(createInterface({ input: game.stdout }), 'line'), closed]);
  const address = /http:\S+/u.exec(String(line))?.[0];
  if (!address) throw new Error(`wits play did not start: ${complaints}`);
  return {
    address,
    async stop() {
      game.kill('SIGINT');
      const [status] = await closed;
      return { status, complaints };
    },
  };
}

// `faults` collects what the page throws, what its policy blocks, and any request that leaves the game's server.
export async function openPage(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  page.setDefaultTimeout(PATIENCE);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('dialog', (dialog) => faults.push(`a dialog: ${dialog.message()}`));
  page.on('console', (message) => {
    if (message.type() === 'error' && !message.text().startsWith('Failed to load resource'))
      faults.push(message.text());
  });
  page.on('request', (request) => {
    if (new URL(request.url()).origin !== new URL(address).origin) faults.push(`a request for ${request.url()}`);
  });
  await page.goto(address);
  await page.evaluate(async () => {
    window.inspected = {
      ...(await import('/state.js')),
      ...(await import('/camera.js')),
      ...(await import('/tracks.js')),
    };
  });
  await until(page, () => window.inspected.state.isConnected);
  return { page, faults };
}

// Playwright's own waitForFunction evaluates a string in the page, which the page's policy forbids.
export async function until(page, condition, argument) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await page.waitForTimeout(40)) {
    const value = await page.evaluate(condition, argument);
    if (value) return value;
  }
  throw new Error(`it never came about that ${condition}`);
}

// The camera and the timeline follow a change only when they are painted, and an unchanging picture is not.
export function painted(page) {
  return page.evaluate(async () => {
    dispatchEvent(new Event('resize'));
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
  });
}

// Where on the screen the body with that name is. The camera is unset until the first frame has been painted.
export async function spotOf(page, name) {
  await painted(page);
  return until(
    page,
    (wanted) => {
      const { state, camera, across, down } = window.inspected;
      if (camera.mode === 'unset') return undefined;
      const label = state.shapes.find(({ what, text }) => what === 'name' && text === wanted);
      const { left, top } = document.getElementById('map').getBoundingClientRect();
      return label && { x: left + across(label.x), y: top + down(label.y), east: label.x, south: label.y };
    },
    name,
  );
}
