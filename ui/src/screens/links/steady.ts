/**
 * Keeps each page where it first stood, and puts new ones last. The core lists what is ticked first, and a row
 * that is ticked must not leap from under the pointer.
 */
export function steadyOrder() {
  const places = new Map<string, number>();
  const place = ({ page }: { page: string }) => places.get(page) ?? 0;
  return <Row extends { page: string }>(rows: Row[]): Row[] => {
    for (const { page } of rows) if (!places.has(page)) places.set(page, places.size);
    return [...rows].sort((a, b) => place(a) - place(b));
  };
}
