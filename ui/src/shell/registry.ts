import type { ScreenEntry } from '$app';

const entries = import.meta.glob<ScreenEntry>('../screens/*/screen.ts', { eager: true, import: 'default' });

/** Every folder of `screens/` with a `screen.ts`, in the sidebar's order. */
export const screens = Object.values(entries).sort((a, b) => a.order - b.order);
