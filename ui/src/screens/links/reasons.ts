import type { LinkDirection, LinkReason } from '$api';
import { format, messages } from '$app';

const { count } = format;

/** Each is said of a row's page: the link's target or, if `inward`, the page that would hold the link. */
type Wording = {
  [Kind in LinkReason['kind']]: (reason: Extract<LinkReason, { kind: Kind }>, inward: boolean) => string;
};

const times = (times: number) => (times === 1 ? 'once' : `${format.number(times)} times`);
const veces = (times: number) => (times === 1 ? 'una vez' : `${format.number(times)} veces`);

const t = messages<Wording>(
  {
    mentioned: (it, inward) =>
      `${inward ? 'mentions this page' : 'mentioned'} ${times(it.times)} as “${it.name}”`,
    links_back: (_, inward) => (inward ? 'this page links to it' : 'links to this page'),
    mentions_back: (it, inward) => `${inward ? 'mentioned' : 'mentions this page'} ${times(it.times)}`,
    similar_pages_link: ({ pages }, inward) =>
      inward
        ? `${count(pages, 'page like it links', 'pages like it link')} to this page`
        : `${count(pages, 'similar page links', 'similar pages link')} here`,
    shared_tags: ({ tags }) => `also tagged ${tags.join(', ')}`,
    shared_sources: ({ sources }) => `also drawn from ${sources.join(', ')}`,
    next_in_series: () => 'next in the same series',
    similar_text: ({ percent }) => `text ${percent}% alike`,
    similar_title: () => 'similar title',
    linked_together: ({ pages }) => `${count(pages, 'page links', 'pages link')} to both`,
    folder_links: ({ pages }, inward) =>
      inward
        ? `${count(pages, 'page of its folder links', 'pages of its folder link')} to this page`
        : `${count(pages, 'page of this folder links', 'pages of this folder link')} here`,
    same_type: ({ name }) => `also of type ${name}`,
    same_folder: () => 'same folder',
    close_in_date: ({ days }) => (days ? `dated ${count(days, 'day', 'days')} apart` : 'dated the same day'),
  },
  {
    mentioned: (it, inward) =>
      `${inward ? 'menciona esta página' : 'mencionada'} ${veces(it.times)} como «${it.name}»`,
    links_back: (_, inward) => (inward ? 'esta página la enlaza' : 'enlaza a esta página'),
    mentions_back: (it, inward) => `${inward ? 'mencionada' : 'menciona esta página'} ${veces(it.times)}`,
    similar_pages_link: ({ pages }, inward) =>
      inward
        ? `${count(pages, 'página como ella enlaza', 'páginas como ella enlazan')} a esta`
        : count(pages, 'página parecida la enlaza', 'páginas parecidas la enlazan'),
    shared_tags: ({ tags }) =>
      `también con ${tags.length > 1 ? 'las etiquetas' : 'la etiqueta'} ${tags.join(', ')}`,
    shared_sources: ({ sources }) => `también se basa en ${sources.join(', ')}`,
    next_in_series: () => 'contigua en la misma serie',
    similar_text: ({ percent }) => `texto parecido en un ${percent}\u00a0%`,
    similar_title: () => 'título parecido',
    linked_together: ({ pages }) => `${count(pages, 'página enlaza', 'páginas enlazan')} a ambas`,
    folder_links: ({ pages }, inward) =>
      inward
        ? `${count(pages, 'página de su carpeta enlaza', 'páginas de su carpeta enlazan')} a esta`
        : count(pages, 'página de esta carpeta la enlaza', 'páginas de esta carpeta la enlazan'),
    same_type: ({ name }) => `también de tipo ${name}`,
    same_folder: () => 'misma carpeta',
    close_in_date: ({ days }) => (days ? `fechas a ${count(days, 'día', 'días')}` : 'misma fecha'),
  },
);

export function reasonsText(reasons: LinkReason[], direction: LinkDirection = 'from') {
  return reasons.map((reason) => t[reason.kind](reason as never, direction === 'to')).join(' · ');
}
