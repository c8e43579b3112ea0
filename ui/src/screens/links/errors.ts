import type { LinkIneligibility, ListFault } from '$api';
import type { ErrorWords } from '$app';

const bars: Record<LinkIneligibility, [en: string, es: string]> = {
  invalid_front_matter: ['its front matter is not valid', 'su front matter no es válido'],
  status: [
    'its status is not among “statuses” under [links] in bibliotecario.toml',
    'su «status» no está en «statuses», bajo [links] en bibliotecario.toml',
  ],
  mirror: ['it is a mirror, or a mirror’s source', 'es un espejo o la fuente de uno'],
  template: ['it is a template', 'es una plantilla'],
  project_file: [
    'it is a README, a changelog or a licence',
    'es un README, un registro de cambios o una licencia',
  ],
  agent_instructions: ['it holds instructions for coding agents', 'contiene instrucciones para agentes'],
  plugin_file: ['it is a drawing or a board', 'es un dibujo o un tablero'],
  skipped: [
    'it matches “skip” under [links] in bibliotecario.toml',
    'coincide con «skip», bajo [links] en bibliotecario.toml',
  ],
};

const faults: Record<ListFault, [en: string, es: string]> = {
  invalid_front_matter: bars.invalid_front_matter,
  not_a_list: ['the value is not written as a plain list', 'el valor no está escrito como una lista simple'],
  no_such_entry: ['the list has no such entry', 'la lista no tiene esa entrada'],
};

export default {
  en: {
    live_mode_off: () => 'This wiki is in dry-run mode, so nothing was written. Switch it to live first.',
    related_uneditable: ({ page, fault }) =>
      `“related” cannot be changed in ${page}: ${faults[fault][0]}. Correct it in your editor.`,
    not_enrichable: ({ page, why }) =>
      `${page} gets no suggestions: ${bars[why][0]}. You can tick its links yourself.`,
  },
  es: {
    live_mode_off: () => 'Esta wiki está en simulación, así que no se ha escrito nada. Ponla antes en vivo.',
    link_to_itself: ({ page }) => `${page} no puede enlazarse a sí misma. Elige otra página.`,
    link_unwritable: ({ target }) =>
      `Ningún enlace puede llegar a ${target}, por los signos de su nombre. Renombra el archivo.`,
    page_empty: ({ page }) => `${page} está vacía. Escribe antes algo en ella.`,
    related_uneditable: ({ page, fault }) =>
      `No se puede cambiar «related» en ${page}: ${faults[fault][1]}. Corrígelo en tu editor.`,
    not_enrichable: ({ page, why }) =>
      `${page} no recibe sugerencias: ${bars[why][1]}. Puedes marcar tú sus enlaces.`,
    too_many_links: ({ count, limit }) =>
      `${count} enlaces superan el límite de ${limit} por propuesta. Aplica antes los ya marcados.`,
  },
} satisfies ErrorWords;
