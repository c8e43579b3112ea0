// Prints how fast Pipeline is with a million rows in the log. It is no test: run it by hand.

import fs from 'node:fs';

import { Scratch } from './harness.js';

const ROWS = 1_000_000;
const DAY = 86_400_000;
const YEAR = 365 * DAY;
const ROUNDS = 10;
const KINDS = [
  ...Array(14).fill("'ingest','agent-ingest','Skip: pre-LLM (docs): Fix a typo'"),
  "'ingest','agent-ingest','Skip: Haiku triage: Bump the driver'",
  "'ingest','agent-ingest','Drain the pipes before a frost'",
  "'ingest','agent-ingest-reconcile','A renamed source file'",
  "'ingest','script','A page by hand'",
  ...Array(2).fill("'query','agent','When does the pump run?'"),
];

const endings = [];
const vault = new Scratch({ after: (ending) => endings.push(ending) });
try {
  const start = Date.now() - YEAR;
  const insert = (_, row) =>
    `INSERT INTO bib_wiki_log VALUES(${start + Math.floor((row * YEAR) / ROWS)},${KINDS[row % KINDS.length]},${row % 9973});\n`;
  const schema = 'CREATE TABLE bib_wiki_log (created_at, operation, actor, summary, tokens_used);\n';
  fs.writeFileSync(`${vault.folder}/log.sql`, schema + Array.from({ length: ROWS }, insert).join(''));
  vault.bib('log', 'import', `${vault.folder}/log.sql`);

  const window = await vault.open();
  await window.go('pipeline');
  await window.look({ width: 1280, height: 800 });

  /** Milliseconds from a key, with Alt if it is an arrow, to the end of the first frame that has `css`. */
  const untilPainted = (key, css) =>
    window.run(
      async (key, css) => {
        const start = performance.now();
        document.body.dispatchEvent(
          new KeyboardEvent('keydown', { key, altKey: key.length > 1, bubbles: true }),
        );
        do await new Promise(requestAnimationFrame);
        while (!document.querySelector(css));
        await new Promise((done) => setTimeout(done));
        return performance.now() - start;
      },
      key,
      css,
    );
  const times = {};
  const note = async (what, key, css) => {
    (times[what] ??= []).push(await untilPainted(key, css));
    await window.driver.sleep(400);
  };

  for (let round = 0; round < ROUNDS; round++) {
    for (const [key, days] of Object.entries({ m: 30, q: 90, w: 7 }))
      await note(`to ${days} days`, key, `[data-days="${days}"]`);
  }
  for (let round = 0; round < ROUNDS; round++) {
    await note('to Commits', '2', '[data-detail]');
    await note('to Overview', '1', '[data-days] canvas');
  }
  for (const days of [45, 60]) {
    await window.press('d');
    await window.run(
      (input, from) => {
        input.value = from;
        input.dispatchEvent(new Event('input'));
        input.form.requestSubmit();
      },
      await window.find('[type=date]'),
      new Date(Date.now() - (days - 1) * DAY).toLocaleDateString('sv'),
    );
    await window.find(`[data-days="${days}"]`);
    await window.settled();
  }
  for (let round = 0; round < ROUNDS; round++) {
    await note('to a range of 45 days', 'ArrowLeft', '[data-days="45"]');
    await note('to a range of 60 days', 'ArrowRight', '[data-days="60"]');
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
