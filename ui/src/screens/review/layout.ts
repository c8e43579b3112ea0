import type { EditPreview, FilePreview } from '$api';

export interface FileLayout {
  file: FilePreview;
  /** Edits with no rows to stand above, because they failed. They come first. */
  loose: EditPreview[];
  /** The edits that begin at each block. */
  above: Map<number, EditPreview[]>;
  /** All of them, as they stand on the screen. */
  order: EditPreview[];
}

export function layOut(file: FilePreview): FileLayout {
  const firstBlock = new Map<number, number>();
  const lastLines: { index: number; line: number }[] = [];
  file.blocks.forEach((block, index) => {
    if (block.type !== 'changed') return;
    for (const edit of block.edits) if (!firstBlock.has(edit)) firstBlock.set(edit, index);
    lastLines.push({ index, line: block.rows.findLast((row) => row.old)?.old?.number ?? 0 });
  });

  const loose: EditPreview[] = [];
  const above = new Map<number, EditPreview[]>();
  for (const edit of file.edits) {
    // A rejected edit that shares a line with an accepted one is not drawn, but keeps its place by that line.
    const byLine = () => lastLines.find(({ line }) => edit.line !== null && line >= edit.line)?.index;
    const index = firstBlock.get(edit.number) ?? byLine();
    if (index === undefined) loose.push(edit);
    else above.set(index, [...(above.get(index) ?? []), edit]);
  }
  return { file, loose, above, order: [...loose, ...[...above.values()].flat()] };
}
