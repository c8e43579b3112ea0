import { commands, type OpenVault } from '$api';

import { route } from './navigation.svelte';
import { undoing } from './undo.svelte';
import { words } from './words';

class OpenedVault {
  current = $state.raw<OpenVault | null>(null);

  show(opened: OpenVault | null) {
    route.reset();
    undoing.steps = [];
    this.current = opened;
  }

  async open(folder: string) {
    this.show(await commands.openVault(folder));
  }

  async choose() {
    const folder = await commands.chooseFolder(words.chooseWiki);
    if (folder) await this.open(folder);
  }

  async close() {
    this.show(null);
    await commands.closeVault();
  }
}

export const vault = new OpenedVault();
