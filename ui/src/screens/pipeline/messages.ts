import type { SpendPurpose } from '$api';
import { format, messages } from '$app';

import type { Verdict } from './looks';

const { count, dollars, number } = format;

/** The words that the views share. Each view has its own beside it. */
export const t = messages(
  {
    title: 'Pipeline',
    views: 'View',
    view: { overview: 'Overview', commits: 'Commits', calls: 'Calls', rules: 'Rules' },
    verdictTitle: 'Verdict',
    verdict: {
      skip_pre_llm: 'Skipped by a rule',
      skip_haiku: 'Triaged out',
      process_deep: 'Processed',
      reconcile: 'Reconciled',
      other: 'Other',
      pending: 'Pending',
    } satisfies Record<Verdict, string>,
    purposeTitle: 'Purpose',
    purpose: {
      triage: 'Triage',
      writing: 'Writing',
      mirror: 'Mirrors',
      links: 'Links',
      elsewhere: 'Ingest elsewhere',
    } satisfies Record<SpendPurpose, string>,
    tokens: 'Tokens',
    input: 'Input',
    output: 'Output',
    cost: 'Cost',
    time: 'Time',
    call: (id: number) => `Call #${id}`,
    details: 'Details',
    firstOf: (shown: number) => `The first ${number(shown)}`,

    period: 'Period',
    days: (days: number) => `${days} days`,
    lastDays: (days: number) => `The last ${days} days`,
    chooseRange: 'Choose a range of days',
    firstDay: 'First day',
    lastDay: 'Last day',
    show: 'Show',
    allOf: (day: string) => `All of ${day}`,
    wholePeriod: 'Show the whole period',
    dearestFirst: 'Dearest first',
    newestFirst: 'Newest first',

    run: 'Run ingest',
    runFree: 'Run ingest with no model',
    addRepository: 'Add a repository',
    chooseRepository: 'Choose the git repository whose commits feed the wiki',
    ran: (commits: number, spent: number) =>
      `${count(commits, 'commit', 'commits')}, ${dollars(spent)} spent.`,
    dismiss: 'Dismiss the result',
    nothingNew: 'There is no new commit.',
    noModelAsked: 'No model was asked.',
    restCosts: (cost: number | null) =>
      cost === null
        ? 'The cost of what is pending is unknown, because the model has no price.'
        : `What is pending would cost about ${dollars(cost)}.`,
    unreadable: (path: string) => `${path} could not be opened, and was left out.`,
    unstarted: (path: string) => `Choose where to start in ${path}`,
    toSettings: 'Open Settings',

    importLog: 'Import a log',
    chooseExport: 'Choose an export of bib_wiki_log: SQL, SQLite or JSON',
    columns: 'All columns, in order',
    timeColumn: 'Column that holds the time',
    imported: (added: number, known: number) =>
      `Imported ${count(added, 'row', 'rows')}.${known ? ` ${number(known)} already in the log.` : ''}`,
    importCancelled: 'It was cancelled; importing the file again brings the rest.',
    showSpan: (first: string, last: string) => `Show ${first} – ${last}`,
    forgotten: (rows: number) => `Removed ${count(rows, 'row', 'rows')} from the log.`,
    exportCsv: 'Export as CSV',
    chooseCsv: 'Save as CSV',
    exported: (rows: number, path: string) => `Wrote ${count(rows, 'row', 'rows')} to ${path}.`,
  },
  {
    title: 'Ingesta',
    views: 'Vista',
    view: { overview: 'Resumen', commits: 'Commits', calls: 'Llamadas', rules: 'Reglas' },
    verdictTitle: 'Veredicto',
    verdict: {
      skip_pre_llm: 'Omitido por regla',
      skip_haiku: 'Descartado en triaje',
      process_deep: 'Procesado',
      reconcile: 'Conciliado',
      other: 'Otro',
      pending: 'Pendiente',
    },
    purposeTitle: 'Finalidad',
    purpose: {
      triage: 'Triaje',
      writing: 'Redacción',
      mirror: 'Espejos',
      links: 'Enlaces',
      elsewhere: 'Ingesta externa',
    },
    tokens: 'Tokens',
    input: 'Entrada',
    output: 'Salida',
    cost: 'Coste',
    time: 'Fecha',
    call: (id) => `Llamada n.º ${id}`,
    details: 'Detalles',
    firstOf: (shown) => `Primeras ${number(shown)} filas`,

    period: 'Periodo',
    days: (days) => `${days} días`,
    lastDays: (days) => `Últimos ${days} días`,
    chooseRange: 'Elegir un intervalo de días',
    firstDay: 'Primer día',
    lastDay: 'Último día',
    show: 'Ver',
    allOf: (day) => `Todo el ${day}`,
    wholePeriod: 'Ver todo el periodo',
    dearestFirst: 'Por coste',
    newestFirst: 'Por fecha',

    run: 'Ejecutar ingesta',
    runFree: 'Ejecutar la ingesta sin modelo',
    addRepository: 'Añadir un repositorio',
    chooseRepository: 'Elige el repositorio git cuyos commits alimentan la wiki',
    ran: (commits, spent) => `${count(commits, 'commit', 'commits')}, ${dollars(spent)} de gasto.`,
    dismiss: 'Cerrar el resultado',
    nothingNew: 'No hay ningún commit nuevo.',
    noModelAsked: 'No se ha consultado a ningún modelo.',
    restCosts: (cost) =>
      cost === null
        ? 'El coste de lo pendiente es desconocido, porque el modelo no tiene precio.'
        : `Lo pendiente costaría unos ${dollars(cost)}.`,
    unreadable: (path) => `No se ha podido abrir ${path}, y se ha dejado fuera.`,
    unstarted: (path) => `Elige por dónde empezar en ${path}`,
    toSettings: 'Abrir Ajustes',

    importLog: 'Importar registro',
    chooseExport: 'Elige una exportación de bib_wiki_log: SQL, SQLite o JSON',
    columns: 'Todas las columnas, en orden',
    timeColumn: 'Columna que contiene la fecha',
    imported: (added, known) =>
      `${count(added, 'fila importada', 'filas importadas')}.${known ? ` Ya en el registro: ${number(known)}.` : ''}`,
    importCancelled: 'Se canceló; importa el archivo de nuevo para traer el resto.',
    showSpan: (first, last) => `Ver ${first} – ${last}`,
    forgotten: (rows) => `${count(rows, 'fila quitada', 'filas quitadas')} del registro.`,
    exportCsv: 'Exportar como CSV',
    chooseCsv: 'Guardar como CSV',
    exported: (rows, path) => `${count(rows, 'fila escrita', 'filas escritas')} en ${path}.`,
  },
);
