import assert from 'node:assert/strict';
import { test } from 'node:test';

import { garden, MIRROR, snapshot } from './garden.js';
import { agent } from './mcp.js';

/** What a round leaves: the queue, the statistics, and the files once every clear proposal is applied. */
async function outcome(vault, approve = () => vault.bib('review', 'approve', '--clear')) {
  const queue = vault.bib('review', 'list').proposals.map(({ kind, risk, pages }) => ({ kind, risk, pages }));
  await approve();
  const files = snapshot(vault.root).filter(([file]) => !file.startsWith('.git'));
  return { queue, files, stats: vault.bib('stats').breakdown };
}

test('one round gives the same results through the window, bib and MCP', async (t) => {
  const [typed, called, clicked] = [garden(t), garden(t), garden(t)];
  const { steps, waiting } = typed.bib('run');
  const expected = await outcome(typed);
  assert.deepEqual(new Set(expected.queue.map(({ kind }) => kind)), new Set(['links', 'mirror']));
  assert.match(typed.read(MIRROR), /25 minutes/);

  const { call } = await agent(t, called);
  assert.equal((await call('wiki_pending_work')).commits.total_commits, steps[0].tally.pending);
  await call('wiki_propose_mirror_update', { mirror: MIRROR });
  await call('wiki_enrich_related');
  assert.equal((await call('wiki_lint_bulk')).total, steps[3].tally.findings);
  assert.deepEqual(await outcome(called), expected);

  const window = await clicked.open();
  await window.click('Run all');
  await window.see('2 commits, 1 awaiting a model');
  await window.see(`${steps[3].tally.findings} findings`);
  await window.screenshot('run-all');
  await window.checkAccess();
  await window.click(`Review ${waiting} proposals`);
  const approve = async () => {
    await window.click(`Approve ${waiting} clear`);
    await window.click(`Apply ${waiting} proposals`);
    await window.see('Nothing waits for you');
  };
  assert.deepEqual(await outcome(clicked, approve), expected);
});
