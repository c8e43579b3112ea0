import type { OpenVault } from '$api';

import { vault } from './vault.svelte';

/** State that outlives its screen, and starts afresh with each vault that is opened. */
export function perVault<T>(make: () => T): () => T {
  let kept: { vault: OpenVault | null; value: T } | undefined;
  return () => {
    if (kept?.vault !== vault.current) kept = { vault: vault.current, value: make() };
    return kept.value;
  };
}
