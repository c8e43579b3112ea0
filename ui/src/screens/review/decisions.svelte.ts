import { SvelteMap } from 'svelte/reactivity';

import type { Choices, EditPreview, Rewording } from '$api';
import { perVault } from '$app';

const none: Required<Choices> = { rejected: [], reworded: [] };

/** Where the person is in Review, and what they chose but did not apply yet. It outlives a visit to another screen. */
class Decisions {
  selected = $state<number>();
  causeOpen = $state(false);
  #choices = new SvelteMap<number, Required<Choices>>();

  of(id: number) {
    return this.#choices.get(id) ?? none;
  }

  touched(id: number) {
    const { rejected, reworded } = this.of(id);
    return rejected.length + reworded.length > 0;
  }

  decide(id: number, edit: EditPreview, accept: boolean) {
    const others = this.of(id).rejected.filter(
      (number) => number !== edit.number && !edit.with.includes(number),
    );
    this.#choices.set(id, { ...this.of(id), rejected: accept ? others : [...others, edit.number] });
  }

  /** Rewording an edit also accepts it. With no wording, it goes back to what was proposed. */
  reword(id: number, edit: EditPreview, wording?: Omit<Rewording, 'edit'>) {
    const others = this.of(id).reworded.filter((other) => other.edit !== edit.number);
    this.#choices.set(id, {
      ...this.of(id),
      reworded: wording ? [...others, { ...wording, edit: edit.number }] : others,
    });
    this.decide(id, edit, true);
  }

  forget(id: number) {
    this.#choices.delete(id);
  }
}

export const decisionsOfVault = perVault(() => new Decisions());
