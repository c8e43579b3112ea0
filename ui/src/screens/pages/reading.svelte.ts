import { go, perVault, route } from '$app';

export const TABS = ['text', 'backlinks', 'graph', 'history'] as const;

/** A page, and the line or `^block` to show in it. */
export type Spot = { page: string; line?: number; block?: string };

/** What is searched for and what is open. It outlasts a visit to another screen. */
class Reading {
  typed = $state('');
  spot = $state.raw<Spot>();
  tab = $state<(typeof TABS)[number]>('text');

  /** Goes by a link, so that Back returns here. Moving through the list leaves no such trail. */
  follow(to: Spot, from = this.spot) {
    if (from && (from.page !== route.params.page || from.line !== route.params.line)) go('pages', from);
    go('pages', to);
  }
}

export const readingInVault = perVault(() => new Reading());
