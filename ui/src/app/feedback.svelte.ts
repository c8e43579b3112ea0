import { errorText } from './errors';
import type { Tone } from './screen';

interface Toast {
  text: string;
  tone?: Tone;
  action?: { label: string; key?: string; run: () => unknown };
}

interface Question {
  title: string;
  body: string;
  /** The verb on the button that says yes. */
  action: string;
  /** Puts the focus on Cancel, so that a stray Enter does no harm. */
  danger?: boolean;
}

class Feedback {
  toasts = $state.raw<Toast[]>([]);
  question = $state.raw<Question & { answer: (yes: boolean) => void }>();

  dismiss(gone: Toast) {
    this.toasts = this.toasts.filter((shown) => shown !== gone);
  }
}

export const feedback = new Feedback();

/** An error stays until it is dismissed. Anything else gives way to the next toast, or goes by itself. */
export function toast(text: string, options: Omit<Toast, 'text'> = {}) {
  const fresh = { text, ...options };
  const errors = feedback.toasts.filter((shown) => shown.tone === 'bad' && shown.text !== text);
  feedback.toasts = [...errors.slice(-2), fresh];
  if (fresh.tone !== 'bad') setTimeout(() => feedback.dismiss(fresh), 6000);
}

export function confirm(question: Question): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (yes: boolean) => {
      feedback.question = undefined;
      resolve(yes);
    };
    feedback.question = { ...question, answer };
  });
}

/** Shows a failure as a toast, and answers `undefined` in its place. */
export async function attempt<T>(work: () => T): Promise<Awaited<T> | undefined> {
  try {
    return await work();
  } catch (error) {
    toast(errorText(error), { tone: 'bad' });
  }
}
