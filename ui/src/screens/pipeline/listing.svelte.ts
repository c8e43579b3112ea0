import { route, type Tone } from '$app';

import { selections } from './place.svelte';

const BATCH = 200;

/** What a list shows of one item. */
export interface Line {
  colour: string;
  title: string;
  about: string;
  time: number;
  cost?: string;
  badge?: { tone: Tone; text: string };
  sample?: boolean;
}

export type Listing<Key extends string | number> = ReturnType<typeof listing<Key>>;

/** How many rows of a list are asked for, and which is selected. Both start again at each step of the route. */
export function listing<Key extends string | number>(asked: () => Key | undefined) {
  let limit = $derived((void route.params, BATCH));
  let selected = $derived((selections.get(route.params) as Key | undefined) ?? asked());
  return {
    get limit() {
      return limit;
    },
    get selected() {
      return selected;
    },
    select(key: Key | undefined) {
      selections.set(route.params, key);
      selected = key;
    },
    grow(shown: number) {
      limit = shown + BATCH;
    },
  };
}
