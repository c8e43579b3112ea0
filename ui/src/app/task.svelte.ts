import { attempt } from './feedback.svelte';
import { refreshAll } from './query.svelte';

/** Something that the user sets off. It runs once at a time, toasts its failure and refreshes what is shown. */
export function task<Args extends unknown[], T>(work: (...args: Args) => Promise<T>) {
  let busy = $state(false);
  return {
    get busy() {
      return busy;
    },
    async run(...args: Args): Promise<T | undefined> {
      if (busy) return;
      busy = true;
      const answer = await attempt(() => work(...args));
      busy = false;
      refreshAll();
      return answer;
    },
  };
}
