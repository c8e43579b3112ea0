import { untrack } from 'svelte';

const PAUSE_MILLIS = 300;

/** Follows `read` once typing pauses, since each estimate reads a repository's history. */
export function settled<T>(read: () => T) {
  let value = $state.raw(untrack(read));
  $effect(() => {
    const next = read();
    const timer = setTimeout(() => (value = next), PAUSE_MILLIS);
    return () => clearTimeout(timer);
  });
  return {
    get value() {
      return value;
    },
    get behind() {
      return value !== read();
    },
  };
}
