import type { LintRule } from '$api';
import { perVault } from '$app';

export const BATCH = 100;

/** Where the person is among the findings. It outlasts a visit to Review or to the page. */
class Place {
  rule = $state<LintRule>();
  selected = $state.raw<{ key: string; at: number }>();
  limit = $state(BATCH);
  matching = $state('');
  showKnown = $state(false);

  turnTo(rule: LintRule) {
    [this.rule, this.selected, this.limit] = [rule, undefined, BATCH];
  }
}

export const placeInVault = perVault(() => new Place());
