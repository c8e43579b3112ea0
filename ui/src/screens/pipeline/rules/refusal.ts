import { t } from './messages';

/** A bad path pattern is refused while the request is read, so the failure is Tauri's bare text and has no code. */
export const refusal = (error: unknown) =>
  typeof error === 'string' ? new Error(t.badPattern(error.replace(/^invalid args .*?: /, ''))) : error;
