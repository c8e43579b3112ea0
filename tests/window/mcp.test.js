import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';

import { garden, MIRROR, snapshot, SOURCE } from './garden.js';
import { fakeModel, until } from './harness.js';
import { agent, REVISIONS } from './mcp.js';

const editing = (page, old_str, new_str) => ({
  reason: 'To try',
  pages: [{ path: page, edits: [{ old_str, new_str }] }],
});

for (const revision of Object.keys(REVISIONS)) {
  test(`${revision}: every tool works, and none writes in a vault that is in dry run`, async (t) => {
    const vault = garden(t);
    vault.write(SOURCE, vault.read(SOURCE).replace('Start with the', 'Begin at the'));
    const before = [snapshot(vault.root), snapshot(vault.home).filter(([file]) => file.startsWith('config'))];
    const { tools, called, call, refusal } = await agent(t, vault, revision);
    for (const { name, description, inputSchema, outputSchema, annotations } of tools) {
      assert.ok(description && annotations.title, name);
      assert.deepEqual([inputSchema.type, outputSchema.type], ['object', 'object'], name);
      assert.doesNotMatch(JSON.stringify([inputSchema, outputSchema]), /"format":"u?int/, name);
    }

    const { hits } = await call('wiki_search', { query: 'frost', limit: 1 });
    assert.deepEqual(
      hits.map(({ page }) => page),
      ['features/frost-guard.md'],
    );
    assert.equal(vault.bib('log', 'list').rows[0].operation, 'query');
    assert.equal((await call('wiki_read_page', { page: 'frost-guard' })).text, vault.read(hits[0].page));
    assert.equal((await call('wiki_related', { page: 'frost-guard', top: 3 })).pages[0].candidates.length, 3);
    const lint = await call('wiki_lint_bulk', { rules: ['broken-link'], paths: ['entities/shed.md'] });
    assert.deepEqual(
      lint.findings.map(({ target }) => target),
      ['water—tank'],
    );

    const first = await call('wiki_enrich_related', { limit: 1 });
    const next = await call('wiki_enrich_related', { limit: 1, cursor: first.next_cursor });
    assert.deepEqual([first.dry_run, first.waiting, next.waiting], [true, 1, 2]);
    assert.match(await refusal('wiki_enrich_related', { dry_run: false }), /live/);

    const pair = await call('wiki_propose_mirror_update', { mirror: MIRROR });
    assert.equal(pair.proposed_body, vault.read(MIRROR).replace('20 minutes', '25 minutes'));
    const texts = { mirror_body: '# Copy\n\nWait 5 minutes.\n', source_before: '# Own\n\nWait 5 minutes.\n' };
    const loose = await call('wiki_propose_mirror_update', {
      ...texts,
      source_after: '# Own\n\nWait 9 minutes.\n',
    });
    assert.deepEqual(
      [loose.should_propose, loose.proposed_body, loose.edits_applied, loose.edits_failed],
      [true, '# Copy\n\nWait 9 minutes.\n', 1, []],
    );

    const work = await call('wiki_pending_work');
    const [group] = work.commits.groups;
    assert.match(group.context, /timer_step\(0\)/);
    const page = { path: 'entities/timer.md', title: 'Timer', type: 'entity', body: 'It counts steps.' };
    const commits = group.commits.map(({ commit }) => commit);
    assert.ok(
      (await call('wiki_propose_edits', { reason: 'New', commits, new_pages: [page] })).should_propose,
    );
    const { source, mirror, source_blob, changes } = work.mirrors[0];
    const answer = editing(MIRROR, 'You need no tools', 'Begin here. You need no tools');
    const synced = await call('wiki_propose_edits', {
      ...answer,
      mirror_work: { source, mirror, source_blob, changes },
    });
    assert.match(synced.proposed_body, /Begin here[^]*25 minutes/);
    const left = await call('wiki_pending_work');
    assert.deepEqual([left.commits.total_commits, left.total_mirrors], [0, 0]);

    const miss = await call(
      'wiki_propose_edits',
      editing('entities/shed.md', 'It holds teh [[water—tank]]', 'Empty'),
    );
    assert.match(miss.reason, /^\[safety\]/);
    assert.match(JSON.stringify(miss.nearest), /It holds the/);
    const hit = { ...editing('entities/shed.md', 'holds', 'hides'), replaces: miss.proposal_id };
    const own = await call('wiki_propose_edits', {
      ...hit,
      new_pages: [{ ...page, path: 'entities/hose.md' }],
    });
    const listed = await call('wiki_list_proposals', { kind: 'edit' });
    assert.deepEqual(
      listed.proposals.map(({ id, pages }) => [id, pages.toSorted()]),
      [[own.proposal_id, ['entities/hose.md', 'entities/shed.md']]],
    );
    const paged = await call('wiki_list_proposals', { offset: 4, limit: 3 });
    assert.deepEqual([paged.proposals.length, paged.total], [1, 5]);

    const event = { operation: 'ingest', actor: 'agent-ingest', summary: 'By hand', tokens_used: 1000 };
    assert.equal((await call('wiki_log_event', event)).category, 'process_deep');
    const stats = await call('bib_pipeline_stats');
    assert.deepEqual([stats.days, stats.total_ingests, stats.total_tokens], [7, 3, 1000]);

    assert.deepEqual([...called].sort(), tools.map(({ name }) => name).sort());
    assert.deepEqual(
      [snapshot(vault.root), snapshot(vault.home).filter(([file]) => file.startsWith('config'))],
      before,
    );
  });

  test(`${revision}: a job reports its progress, and stops when it is cancelled`, async (t) => {
    const model = await fakeModel(t, [{ fault: 'silence', always: true }]);
    const vault = garden(t, model.env);
    const { call } = await agent(t, vault, revision);
    const [cancel, reports] = [new AbortController(), []];
    const run = call(
      'wiki_enrich_related',
      {},
      { signal: cancel.signal, onprogress: (p) => reports.push(p) },
    );
    await until(
      async () => reports.length && (await (await fetch(`${model.url}/fake/requests`)).json()).length,
    );
    cancel.abort();
    await assert.rejects(run);
    // Only one run at a time works on a vault's links, so this one shows that the first has ended.
    assert.ok((await call('wiki_enrich_related', { no_model: true })).waiting);
  });
}

test('nothing but pages is read or proposed, and a refusal says why', async (t) => {
  const vault = garden(t);
  fs.writeFileSync(path.join(vault.folder, 'private.md'), 'private words');
  fs.symlinkSync(path.join(vault.folder, 'private.md'), path.join(vault.root, 'link.md'));
  vault.write('.env', 'private words');
  const { call, refusal } = await agent(t, vault);
  const outside = ['../private.md', path.join(vault.folder, 'private.md'), 'link.md', '.env', '.git/config'];
  for (const file of [...outside, 'bibliotecario.toml', 'src/timer.py']) {
    const refusals = [
      await refusal('wiki_read_page', { page: file }),
      await refusal('wiki_propose_edits', editing(file, 'words', 'deeds')),
      await refusal('wiki_propose_edits', { reason: 'New', new_pages: [{ path: file, body: 'Text' }] }),
      await refusal('wiki_propose_mirror_update', { mirror: file }),
    ];
    for (const text of refusals)
      assert.ok(text.includes(path.basename(file)) && !text.includes('private words'), text);
  }
  assert.deepEqual((await call('wiki_search', { query: 'private' })).hits, []);
  assert.match(await refusal('wiki_propose_edits', { reason: 'Nothing' }), /Give `pages`/);
  assert.match(
    await refusal('wiki_propose_edits', { reason: 'Typo', edits: [] }),
    /no argument `edits`.*`pages`/,
  );
  assert.match(await refusal('wiki_propose_mirror_update', {}), /Give either/);
});

test('in a live vault an agent writes links, and only when it asks to', async (t) => {
  const vault = garden(t);
  vault.bib('live', 'on');
  const before = snapshot(vault.root);
  const { call } = await agent(t, vault);
  await call('wiki_enrich_related');
  assert.deepEqual(snapshot(vault.root), before);
  const { operation } = await call('wiki_enrich_related', { dry_run: false });
  assert.notDeepEqual(snapshot(vault.root), before);
  vault.bib('undo', String(operation));
  assert.deepEqual(snapshot(vault.root), before);
});

test('sloppy arguments are mended or named, and long answers come in parts', async (t) => {
  const vault = garden(t);
  const long = 'A line about the año.\r\n'.repeat(4000);
  vault.write('long.md', long);
  vault.write('notes.txt', 'Source');
  vault.write('copy.txt', 'Source');
  vault.bib('mirror', 'add', 'notes.txt', 'copy.txt');
  for (let page = 0; page < 210; page++) vault.write(`many/${page}.md`, 'Many');
  const { call, refusal } = await agent(t, vault);
  assert.equal((await call('wiki_search', { query: 'many', limit: '5', offset: null })).hits.length, 5);
  assert.equal((await call('wiki_search', { query: 'many', limit: 100000 })).hits.length, 200);
  assert.match(await refusal('wiki_search', { q: 'many' }), /no argument `q`.*`query`/);
  assert.match(await refusal('bib_pipeline_stats', { days: 'week' }), /`days` must be a whole number/);
  assert.equal((await call('wiki_read_page', { page: 'notes.txt' })).text, 'Source');
  const parts = [await call('wiki_read_page', { page: 'long' })];
  while (parts.at(-1).next_line)
    parts.push(await call('wiki_read_page', { page: 'long', from_line: parts.at(-1).next_line }));
  assert.deepEqual([parts.length, parts.map(({ text }) => text).join('')], [3, long]);
});

test('a corrected answer to commits takes the place of the first', async (t) => {
  const vault = garden(t);
  const { call } = await agent(t, vault);
  const commits = (await call('wiki_pending_work')).commits.groups[0].commits.map(({ commit }) => commit);
  const answer = (body) => ({
    reason: 'New',
    new_pages: [{ path: 'entities/timer.md', title: 'Timer', body }],
  });
  const first = await call('wiki_propose_edits', { ...answer('It counts stpes.'), commits });
  const second = await call('wiki_propose_edits', {
    ...answer('It counts steps.'),
    replaces: first.proposal_id,
  });
  const { proposals } = await call('wiki_list_proposals', { kind: 'ingest' });
  assert.deepEqual(
    proposals.map(({ id }) => id),
    [second.proposal_id],
  );
  assert.doesNotMatch(second.proposed_body, /stpes/);
  assert.equal((await call('bib_pipeline_stats')).total_ingests, 2);
});
