import type { IngestRules } from '$api';
import { perVault } from '$app';

class Unsaved {
  rules = $state.raw<IngestRules>();
}

/** Edits to the rules, which survive a look at another screen, such as Settings for a price. */
export const unsavedOfVault = perVault(() => new Unsaved());
