// A repository with the sample wiki's pages, a new commit and a mirror that is behind.

import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

import { Scratch } from './harness.js';

export const SOURCE = 'guides/onboarding.md';
export const MIRROR = 'guides/onboarding-volunteers.md';

export function garden(t, env) {
  const vault = new Scratch(t, { 'entities/shed.md': '# Shed\n\nIt holds the [[water—tank]].\n' }, env);
  fs.cpSync(path.join(import.meta.dirname, '../../crates/core/sample'), vault.root, { recursive: true });
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const git = (...args) => execFileSync('git', [...identity, ...args], { cwd: vault.root, stdio: 'pipe' });
  const commit = (subject) => (git('add', '--all'), git('commit', '--no-gpg-sign', '--message', subject));
  git('init');
  vault.bib('mirror', 'add', SOURCE, MIRROR);
  commit('Start');
  vault.bib('ingest', '--last', '0');
  vault.write('src/timer.py', Array.from({ length: 70 }, (_, step) => `timer_step(${step})\n`).join(''));
  commit('Add the timer');
  vault.write(SOURCE, vault.read(SOURCE).replace('20 minutes', '25 minutes'));
  commit('Allow longer runs');
  return vault;
}

/** Every file under `folder`, with its text. */
export function snapshot(folder) {
  const files = fs.readdirSync(folder, { recursive: true }).sort();
  const read = (file) => fs.readFileSync(path.join(folder, file), 'latin1');
  return files
    .filter((file) => fs.statSync(path.join(folder, file)).isFile())
    .map((file) => [file, read(file)]);
}
