import { commands, type Queue } from '$api';

let asked: Promise<Queue> | undefined;

/** The whole queue. Listing it reads every proposal's files, so the sidebar and Review share one asking. */
export function waiting(): Promise<Queue> {
  queueMicrotask(() => (asked = undefined));
  return (asked ??= commands.reviewList({}));
}
