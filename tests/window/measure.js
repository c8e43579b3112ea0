// Prints how fast Review is with 1,000 proposals waiting on pages of 42 KB. It is no test: run it by hand.

import { Scratch } from './harness.js';

const PAGES = 1000;
const STEPS = 40;
const sentence = (page, line) =>
  `Reading ${line} of bed ${page} was taken at dawn, and the soil was damp to the touch.`;
const lines = (page) =>
  Array.from({ length: 540 }, (_, line) => (line % 20 ? sentence(page, line) : `## Week ${line}`));
const name = (page) => `beds/${String(page).padStart(4, '0')}.md`;

const endings = [];
const vault = new Scratch({ after: (ending) => endings.push(ending) });
try {
  for (let page = 0; page < PAGES; page++) {
    const text = lines(page).join('\n');
    vault.write(name(page), text);
    const reworded = (old) => [old, old.replaceAll('damp', 'dry')];
    const isRewrite = page < STEPS && page % 2;
    const anchors = isRewrite ? [text] : [41, 141, 241, 341, 441].map((line) => sentence(page, line));
    vault.propose(name(page), ...anchors.map(reworded));
  }
  const window = await vault.open();
  await window.find('[data-proposal="1"]');
  await window.settled();

  /** Milliseconds from a key, or else from now, to the end of the first frame that has `css` with `text`. */
  const untilPainted = (key, css, text = '') =>
    window.run(
      async (key, css, text) => {
        const start = performance.now();
        if (key) document.body.dispatchEvent(new KeyboardEvent('keydown', { ...key, bubbles: true }));
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(css)?.textContent.includes(text));
        await new Promise((done) => setTimeout(done));
        return performance.now() - start;
      },
      key,
      css,
      text,
    );
  const times = {
    'next, five edits': [],
    'next, every line changed': [],
    'apply, then next': [],
    'edit by another program': [],
  };
  const note = async (what, time) => (
    times[what].push(await time),
    window.driver.sleep(what.startsWith('next') ? 400 : 800)
  );

  for (let page = 1; page <= STEPS; page++) {
    const what = page % 2 ? 'next, every line changed' : 'next, five edits';
    await note(what, untilPainted({ key: 'j' }, `[data-proposal="${page + 1}"]`));
  }
  for (let page = STEPS; page < STEPS + 10; page++) {
    await note(
      'apply, then next',
      untilPainted({ key: 'Enter', ctrlKey: true }, `[data-proposal="${page + 2}"]`),
    );
  }
  const open = STEPS + 10;
  for (let round = 0; round < 10; round++) {
    vault.write(name(open), lines(open).with(42, `Round ${round}`).join('\n'));
    await note('edit by another program', untilPainted(null, '[data-proposal]', `Round ${round}`));
  }
  for (const [what, all] of Object.entries(times)) {
    all.sort((a, b) => a - b);
    console.log(
      `${what}: median ${Math.round(all[all.length >> 1])} ms, slowest ${Math.round(all.at(-1))} ms of ${all.length}`,
    );
  }
} finally {
  for (const ending of endings) await ending();
}
