import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { fakeModel, Scratch, until } from './harness.js';

const DAY = 86_400_000;
const PAGE = '---\ntitle: Pump\nsources:\n  - src/pump.py\n---\n\n# Pump\n\nIt runs for 5 minutes.\n';
const code = (name) => Array.from({ length: 150 }, (_, step) => `${name}_step(${step})\n`).join('');

/** Commits `files` in `folder`, which becomes a repository if it is none. A file given as null is deleted. */
function commit(folder, subject, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(folder, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content === null) fs.rmSync(file);
    else fs.writeFileSync(file, content);
  }
  const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
  const identity = ['-c', 'user.name=Tester', '-c', 'user.email=tester@example.com'];
  for (const args of [['init'], ['add', '--all'], ['commit', '--message', subject]])
    execFileSync('git', [...identity, ...args], { cwd: folder, env, stdio: 'pipe' });
}

/** Wrangler's JSON beside the vault. Each part is a number of copies, their age in days, and their other values. */
function exported(vault, parts, timeColumns = ['created_at']) {
  const results = parts.flatMap(([copies, age, summary, tokens_used = 0, actor = 'agent-ingest']) => {
    const times = timeColumns.map((name) => [name, new Date(Date.now() - age * DAY).toISOString()]);
    return Array(copies).fill({
      ...Object.fromEntries(times),
      operation: 'ingest',
      actor,
      summary,
      tokens_used,
    });
  });
  const file = path.join(vault.folder, 'log.json');
  fs.writeFileSync(file, JSON.stringify([{ results, success: true }]));
  return file;
}

const cells = (window, table) =>
  window.run(
    (table) =>
      [...document.querySelectorAll(`${table} tbody tr`)].map((row) =>
        [...row.cells].map((cell) => cell.textContent.trim()),
      ),
    table,
  );

test('a log is imported, charted, traced from a bar and exported', async (t) => {
  const vault = new Scratch(t, { 'pump.md': PAGE });
  const parts = [
    [33, 1, 'Skip: pre-LLM (docs): Fix a typo'],
    [5, 1, 'Wrote a page', 1700],
    [1, 1.001, '=SUM(A1) <img src=x>', 10_000],
    [2, 3, 'Skip: Haiku triage: Bump'],
    [1, 3, 'Renamed', 0, 'agent-ingest-reconcile'],
    [4, 20, 'Wrote an old page', 1000],
  ];
  const window = await vault.open();
  await window.go('pipeline');
  await window.see('No commit has been read yet');
  await window.checkAccess();

  await window.click('Import a log');
  await window.choose('Choose an export', exported(vault, parts, ['begun', 'ended']));
  await window.find('[role=dialog]', 'holds the time');
  await window.click('', '[role=dialog] input');
  await window.type('ended');
  await window.press('enter');
  await window.see('Imported 46 rows');
  await window.find('[data-shares]');
  assert.deepEqual(await cells(window, '[data-shares]'), [
    ['Skipped by a rule', '33', '78.6%', '–', '0', '$0.00'],
    ['Processed', '6', '14.3%', '–', '18,500', '$0.0407'],
    ['Triaged out', '2', '4.8%', '–', '0', '$0.00'],
    ['Reconciled', '1', '2.4%', '–', '0', '$0.00'],
  ]);
  assert.deepEqual(await cells(window, '[data-spend]'), [
    ['Ingest elsewhere', '–', '12,950', '5,550', '$0.0407', '$0.00'],
  ]);
  await window.see('The free rules skipped 78.6%, under the 80% aimed for');
  await window.screenshot('pipeline-imported', { width: 1000, height: 640 });
  await window.checkAccess();

  await window.press('m');
  await window.find('[data-days="30"] [data-shares]', '22,500');
  await window.run(() => document.querySelectorAll('[role=slider]')[1].focus());
  await until(async () => {
    await window.press('left');
    return window.run(() => document.activeElement.ariaValueText.includes('Ingest elsewhere'));
  });
  await window.press('enter');
  await window.find('[data-detail] h2', '=SUM(A1) <img src=x>');
  await window.find('[data-detail]', 'Estimated cost $0.022');
  await window.checkAccess();

  // The dialog keeps the suggested extension.
  const csv = path.join(vault.folder, 'day');
  await window.press('e');
  await window.choose('Save as CSV', csv);
  await window.see('Wrote 39 rows');
  assert.match(fs.readFileSync(`${csv}.csv`, 'utf8'), /,'=SUM\(A1\) <img src=x>,process_deep,/);

  await window.press('f');
  await window.type('typo');
  await window.find('[role=option][aria-setsize="33"][aria-selected=true]', 'Fix a typo');
  await window.press('escape', 'alt+left');
  await window.click('Tokens', '[data-days="30"] label');
  await window.click('as a table', '[aria-label="Spend per day"] button');
  await window.find('table[aria-label="Spend per day"] td', '12,950');
  await window.checkAccess();
  await window.click('Show', '[data-outcome] button');
  await window.find('[data-days="20"]');
  await window.click('Undo', '[data-outcome] button');
  await window.see('No commit has been read yet');
});

test('a first run is started, its cost is traced to a call, and Review shows its commits', async (t) => {
  const edits = [{ old_str: '5 minutes', new_str: '9 minutes' }];
  const model = await fakeModel(t, [
    { when: 'You sort git commits', json: { verdicts: [{ number: 1, matters: true }] } },
    { json: { reason: 'It runs longer.', pages: [{ path: 'pump.md', edits }] }, usage: [900_000, 2000] },
    { fault: 'cut_off' },
  ]);
  const vault = new Scratch(t, {}, model.env);
  commit(vault.root, 'Start', { 'pump.md': PAGE, 'src/pump.py': code('pump') });
  commit(vault.root, 'Cover the pump', { 'tests/test_pump.py': code('check') });
  commit(vault.root, 'Give the pump a timer', { 'src/pump.py': code('pump') + code('timer') });
  vault.bib(
    'log',
    'import',
    exported(
      vault,
      [2, 3, 4, 5].map((age) => [1, age, 'Wrote a page', 1000]),
    ),
  );

  const window = await vault.open();
  await window.go('pipeline');
  await window.press('i');
  await window.find('[role=dialog] td', '1 (33.3%)');
  await window.click('', '[placeholder^=Tag]');
  await window.type('HEAD~9');
  await window.see('names no commit');
  await window.press('back_space', '2');
  await window.find('[role=dialog] td', '1 (50.0%)');
  await window.screenshot('pipeline-start', { width: 1000, height: 640 });
  await window.checkAccess();
  await window.press('enter');
  await window.find('[data-outcome]', 'Skipped by a rule: 1 · Processed: 1');

  await window.see('the dearest was “Give the pump a timer”');
  await window.press('s');
  await window.find('[data-detail]', 'Input tokens 900,000');
  await window.find('[data-detail] pre', '+timer_step(0)');
  await window.screenshot('pipeline-call');
  await window.checkAccess();
  await window.press('x');
  await window.find('[data-detail] summary', 'Received');
  const { sent, received } = vault.bib('calls', 'show', '2');
  const shown = await window.run(() =>
    [...document.querySelectorAll('[data-detail] pre')].map((pre) => pre.textContent),
  );
  assert.deepEqual(shown, [received, sent]);

  await window.press('c');
  await window.click('Proposal #1');
  await window.find('[data-proposal="1"]');
  await window.press('c');
  await window.find('.cause .added', '+timer_step(0)');
  await window.screenshot('pipeline-cause');
  await window.checkAccess();

  await window.go('pipeline');
  await window.click('Skipped by a rule');
  await window.see('It changes tests and no product code');
  await window.press('r');
  await window.find('[data-rule=tests] :focus');
  await window.press('alt+left');
  await window.click('Process anyway');
  await window.find('[data-detail]', 'The reply to call #3 was cut off');
  await window.find('[data-detail] h3', 'Pending');
  await window.screenshot('pipeline-failed', { theme: 'dark', language: 'es' });
  await window.checkAccess();
});

test('a repository is added, its rules are edited beside the estimate, and a rename is explained', async (t) => {
  const model = await fakeModel(t);
  const vault = new Scratch(t, { 'pump.md': PAGE }, { ...model.env, BIB_MODEL: 'unheard-of' });
  const source = path.join(vault.folder, 'source');
  commit(source, 'Add the pump', { 'src/pump.py': code('pump') });
  commit(source, 'Cover the pump', { 'tests/test_pump.py': code('check') });
  commit(source, 'Add the valve', { 'lab/valve.py': code('valve') });
  commit(source, 'Rename the pump', { 'src/pump.py': null, 'src/water.py': code('pump') });

  const window = await vault.open();
  await window.go('pipeline');
  await window.press('4');
  await window.click('Add a repository');
  await window.choose('Choose the git repository', path.join(source, 'src'));
  await window.find('[data-estimate] td', 'unknown');

  await window.click('Tests', '[role=switch]');
  await window.find('[data-estimate] div > div', 'Now go to a model 1 Cover the pump');
  await window.click('', '[data-rule=excluded] textarea');
  await window.type('lab/[');
  await window.find('[data-estimate] [data-tone=bad]', "cannot be used: error parsing glob 'lab/['");
  await window.press('back_space', '*');
  await window.find('[data-estimate] div > div', 'Now skipped 1 Add the valve');
  await window.screenshot('pipeline-rules', { width: 1000, height: 640 });
  await window.checkAccess();
  assert.deepEqual(fs.readdirSync(vault.root), ['pump.md']);
  await window.click('Open Settings');
  await window.find('h1', 'Settings');
  await window.press('alt+left');
  await window.see('Now skipped');
  await window.press('mod+enter');
  await window.see('Saved. The next run');
  const { exclude, off } = vault.bib('ingest', 'rules').rules;
  assert.deepEqual([exclude, off], [['lab/*'], ['tests']]);

  await window.click('Start…');
  await window.click('The whole history', 'label');
  await window.click('Run ingest', '[role=dialog] button');
  await window.find('[data-outcome]', 'The price of unheard-of is unknown');
  await window.press('1');
  await window.click('2 pending for triage');
  await window.find('[data-detail]', 'waits for a model');
  await window.find('[role=option][aria-setsize="2"]', 'Cover the pump');

  await window.press('1');
  await window.click('Review 1 proposal');
  await window.find('[data-proposal]');
  await window.press('c');
  await window.click('src/pump.py renamed to src/water.py');
  await window.click('Show in Pipeline');
  await window.find('[data-detail] h3', 'Reconciled');

  await window.press('4');
  await window.click(`Remove ${source}`);
  await window.gone('[data-source]');
  assert.deepEqual(vault.bib('ingest', 'repos').repositories, []);
});
