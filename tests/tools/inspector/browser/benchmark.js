// What a frame costs the page with a thousand agents: `node benchmark.js WITS [SCREENSHOT]`.
import { launch, openPage, startGame, until } from './harness.js';

const FRAMES = 90;
const [program, screenshot] = process.argv.slice(2);
const game = await startGame(program, 'tests/tools/inspector/crowd');
const browser = await launch();

// Waits for that many paints, and gives the seconds that they took and the bytes of every answer.
const watch = (page) =>
  page.evaluate(async (frames) => {
    const began = Date.now();
    let [painted, bytes] = [0, 0];
    const observer = new PerformanceObserver((list) => {
      for (const entry of list.getEntries()) bytes += entry.encodedBodySize;
    });
    observer.observe({ type: 'resource' });
    await new Promise((resolve) => {
      performance.measure = () => ++painted === frames && resolve();
    });
    observer.disconnect();
    return { seconds: (Date.now() - began) / 1000, bytes };
  }, FRAMES);

// The panel and the controls are updated by the clock. With a thirtieth of a second to each frame, a frame takes the
// same share of them on a busy machine as on a quiet one.
const countTimeInFrames = (page) =>
  page.evaluate(() => {
    const { fetch } = window;
    let now = performance.now() + 1000 / 30; // ends the wait after a frame that was fetched before this
    performance.now = () => now;
    window.fetch = async (address, options) => {
      const response = await fetch(address, options);
      if (address.startsWith('frame')) now += 1000 / 30;
      return response;
    };
  });

try {
  const { page } = await openPage(browser, game.address);
  await page.click('text=Whole level');
  await until(page, () => window.inspected.state.moment.time > 5 && !window.inspected.state.moment.behind);
  console.log(`${(FRAMES / (await watch(page)).seconds).toFixed(1)} frames a second, with no GPU`);
  await countTimeInFrames(page);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value;
  for (const view of ['Follow', 'Whole level']) {
    await page.evaluate(
      async (mode) => (await import('/dom.js')).perform('camera', mode),
      view === 'Follow' ? 'follow' : 'whole',
    );
    const before = await busy();
    const size = Math.round((await watch(page)).bytes / FRAMES / 1024);
    const each = (1000 * ((await busy()) - before)) / FRAMES;
    console.log(`${view}: ${each.toFixed(1)} ms of the page's thread and ${size} KiB for each frame`);
  }
  if (screenshot) await page.screenshot({ path: screenshot });
} finally {
  await browser.close();
  await game.stop();
}
