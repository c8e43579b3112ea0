import type { HistoryRun } from '$api';
import { words } from '$app';

import { t } from './messages';

/** A run's summary is that of its first operation, which would misname a run of many. */
export function headline(run: HistoryRun): string {
  const { kind, operations, undoes } = run;
  const summary = words.summary(run.summary, run.proposal_kind);
  if (kind === 'undo') return t.undid(undoes.length > 1 ? t.proposals(undoes.length) : summary);
  return operations > 1 ? `${t.kind[kind]}: ${t.proposals(operations)}` : summary;
}

export function undoneMark({ undone, operations }: HistoryRun): string | undefined {
  if (undone > 0) return undone === operations ? t.undone : t.partlyUndone(undone, operations);
}
