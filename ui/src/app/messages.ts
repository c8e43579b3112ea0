import { looks } from './preferences.svelte';

/** Words in the window's language. The compiler sees to it that Spanish has each English entry. */
export function messages<T extends object>(en: T, es: NoInfer<T>): Readonly<T> {
  return new Proxy(en, { get: (_, key) => Reflect.get(looks.language === 'es' ? es : en, key) });
}
