import { MediaQuery } from 'svelte/reactivity';

import { commands, type Preferences } from '$api';

const systemIsDark = new MediaQuery('prefers-color-scheme: dark');
const systemLanguage = navigator.languages
  .map((tag) => tag.slice(0, 2))
  .find((code) => code === 'en' || code === 'es');

class Looks {
  chosen = $state.raw<Preferences>({ theme: 'system', language: 'system', diff_layout: 'split' });

  get language() {
    return this.chosen.language === 'system' ? (systemLanguage ?? 'en') : this.chosen.language;
  }

  get theme() {
    return this.chosen.theme === 'system' ? (systemIsDark.current ? 'dark' : 'light') : this.chosen.theme;
  }

  async choose(change: Partial<Preferences>) {
    this.chosen = { ...this.chosen, ...change };
    await commands.setPreferences(this.chosen);
  }
}

export const looks = new Looks();
