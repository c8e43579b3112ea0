type Press = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

export const isMac = typeof navigator !== 'undefined' && navigator.userAgent.includes('Macintosh');

/** A press as actions name it: `j`, `shift+a`, `?`, `mod+enter`, `alt+arrowleft`. `mod` is Cmd on a Mac, else Ctrl. */
export function chord(press: Press, mac = isMac): string {
  const key = press.key === ' ' ? 'space' : press.key.toLowerCase();
  // Which symbols need Shift or AltGr depends on the layout: `/` is Shift+7 in Spain.
  const symbol = key.length === 1 && key === key.toUpperCase();
  if (symbol && press.altKey && (mac || press.ctrlKey)) return key;
  const held = [
    (mac ? press.metaKey : press.ctrlKey) && 'mod',
    (mac ? press.ctrlKey : press.metaKey) && 'other',
    press.altKey && 'alt',
    press.shiftKey && !symbol && 'shift',
  ];
  return [...held.filter(Boolean), key].join('+');
}

/** What is printed on each key of a chord, or of a sequence such as `g r`. */
export function caps(keys: string, mac = isMac): string[] {
  const names: Partial<Record<string, string>> = {
    mod: mac ? '⌘' : 'Ctrl',
    alt: mac ? '⌥' : 'Alt',
    shift: '⇧',
    enter: '↵',
    escape: 'Esc',
    pagedown: 'PgDn',
    pageup: 'PgUp',
    arrowup: '↑',
    arrowdown: '↓',
    arrowleft: '←',
    arrowright: '→',
  };
  return keys.split(/[+ ]/).map((key) => names[key] ?? key.charAt(0).toUpperCase() + key.slice(1));
}
