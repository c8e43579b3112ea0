import { SvelteMap } from 'svelte/reactivity';

import { commands } from '$api';
import { attempt, refreshAll } from '$app';

/** A link's page, and its target. */
export type Ends = [from: string, to: string];

/** Ticks show at once, and are saved one after another, so that none is lost to a fast hand. */
export class Ticks {
  made = $state(0);
  saved = $state(0);
  #latest = new SvelteMap<string, { on: boolean; number: number }>();
  #queue = Promise.resolve();

  set([page, target]: Ends, on: boolean) {
    this.#latest.set(`${page}\n${target}`, { on, number: ++this.made });
    this.#queue = this.#queue.then(async () => {
      await attempt(() => commands.amendLinks(on ? { page, add: [target] } : { page, untick: [target] }));
      this.saved++;
      refreshAll();
    });
  }

  /** The link's tick, if it is newer than an answer that was asked for when `saved` were saved. */
  since(saved: number, [page, target]: Ends) {
    const latest = this.#latest.get(`${page}\n${target}`);
    return latest && latest.number > saved ? latest.on : undefined;
  }
}
