import type { Block, Line, Row } from '$api';

/** Unchanged lines kept in sight on each side of a change. */
const CONTEXT = 2;
/** Folding fewer lines than this would save no room. */
const LEAST_FOLDED = 3;

export type Same = Extract<Block, { type: 'same' }>;

/** The lines of `block` that are folded, as `[from, to)`; `undefined` if it is all shown. */
export function folded(block: Same, isFirst: boolean, isLast: boolean): [number, number] | undefined {
  const from = isFirst ? 0 : CONTEXT;
  const to = block.lines.length - (isLast ? 0 : CONTEXT);
  return to - from >= LEAST_FOLDED && !(isFirst && isLast) ? [from, to] : undefined;
}

export function sameRows(block: Same, from = 0, to = block.lines.length): Row[] {
  const line = (number: number, text: string): Line => ({ number, segments: [{ text, changed: false }] });
  return block.lines.slice(from, to).map((text, index) => ({
    old: line(block.old_start + from + index, text),
    new: line(block.new_start + from + index, text),
  }));
}

/** In one column, all that a change removes stands before all that it adds. */
export function stacked(rows: Row[]): Row[] {
  const removed = rows.filter((row) => row.old).map((row) => ({ old: row.old, new: null }));
  return [...removed, ...rows.filter((row) => row.new).map((row) => ({ old: null, new: row.new }))];
}

export function chunks<T>(items: T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) =>
    items.slice(at * size, (at + 1) * size),
  );
}
