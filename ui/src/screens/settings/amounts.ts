/**
 * Dollars as people type them, with a point or a comma. A number field would not do: depending on the system's
 * locale it drops the comma, and 2,50 becomes 250. "1,000" could be either kind, so it is not read.
 */
export function readAmount(typed: string): number | undefined {
  const bare = typed.replace(/^\s*\$?\s*|\s*\$?\s*$/g, '');
  if (/^(\d+[.,]?\d*|[.,]\d+)$/.test(bare) && !/^[1-9]\d{0,2},\d{3}$/.test(bare))
    return Number(bare.replace(',', '.'));
}
