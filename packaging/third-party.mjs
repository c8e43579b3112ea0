// Prints the libraries that the app and `bib` include, with the licence texts that must travel with them.
// Usage, from the project's root: node packaging/third-party.mjs TARGET_TRIPLE

import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const json = (command) => JSON.parse(execSync(command, { maxBuffer: Infinity }));

function crates(target) {
  const { packages, resolve } = json(`cargo metadata --locked --format-version 1 --filter-platform ${target}`);
  const shipped = new Set(packages.filter(({ name }) => ['bibliotecario', 'bib-cli'].includes(name)).map(({ id }) => id));
  const dependencies = new Map(resolve.nodes.map(({ id, deps }) => [id, deps]));
  for (const id of shipped) {
    for (const { pkg, dep_kinds } of dependencies.get(id)) {
      if (dep_kinds.some(({ kind }) => kind === null)) shipped.add(pkg);
    }
  }
  return packages
    .filter(({ id, source }) => source && shipped.has(id))
    .map((crate) => ({ ...crate, path: path.dirname(crate.manifest_path) }));
}

// Svelte is a development dependency, but its runtime is compiled into the interface.
const modules = () => json('npm query --prefix ui ":root .prod, #svelte"');

function licenceTexts(folder) {
  return fs
    .readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|copyright|notice)/i.test(entry.name))
    .map(({ name }) => fs.readFileSync(path.join(folder, name), 'utf8').replaceAll('\r', '').trim());
}

const libraries = [...crates(process.argv[2]), ...modules()];
const usersOfText = new Map();
console.log('Bibliotecario includes these libraries, unchanged. Their source is on crates.io and npm.\n');
for (const { name, version, license, path: folder } of libraries) {
  console.log(`${name} ${version}: ${license ?? 'see its text below'}`);
  for (const text of licenceTexts(folder)) usersOfText.set(text, [...(usersOfText.get(text) ?? []), name]);
}
for (const [text, users] of usersOfText) console.log(`\n${'='.repeat(79)}\n${users.join(', ')}\n\n${text}`);
