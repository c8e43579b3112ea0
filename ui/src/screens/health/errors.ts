import type { ErrorWords } from '$app';

export default {
  en: {
    no_such_finding: () => 'That finding is gone: the page has changed.',
    fix_needs_choice: ({ page }) => `No fix is certain. Choose what was meant, or edit ${page} yourself.`,
    bad_fix_choice: ({ choice, page }) =>
      `“${choice}” cannot be written there for certain. Choose another, or edit ${page} yourself.`,
    bad_baseline: ({ line }) =>
      `Line ${line} of bibliotecario.baseline is not an entry, as after a merge conflict. Correct it, or save the baseline again.`,
  },
  es: {
    no_such_finding: () => 'Ese hallazgo ya no existe: la página ha cambiado.',
    fix_needs_choice: ({ page }) => `No hay un arreglo seguro. Elige qué se quería decir, o edita ${page}.`,
    bad_fix_choice: ({ choice, page }) =>
      `«${choice}» no se puede escribir ahí con seguridad. Elige otra opción, o edita ${page}.`,
    bad_baseline: ({ line }) =>
      `La línea ${line} de bibliotecario.baseline no es una entrada, como tras un conflicto de fusión. Corrígela, o guarda de nuevo la línea base.`,
    baseline_too_large: ({ findings, limit_mb }) =>
      `Una línea base de ${findings} hallazgos superaría el límite de ${limit_mb} MB. Desactiva la regla más ruidosa.`,
    nothing_to_lint: ({ path }) =>
      `${path} no es una página ni una carpeta de la wiki. Puede que se haya movido.`,
  },
} satisfies ErrorWords;
