import { type ErrorWords, format } from '$app';

const { number } = format;

export default {
  en: {
    no_source_repository: () => 'The wiki is in no git repository, and none was added. Add one under Rules.',
    no_such_commit: ({ commit }) =>
      `Ingest has not met the commit ${commit.slice(0, 8)}. Choose one from the list.`,
    import_no_time_column: ({ found }) =>
      `It is not clear which of the columns ${found.join(', ')} holds the time. Name it.`,
    import_unnamed_columns: ({ count }) =>
      `The export does not name its ${count} columns, and their values leave doubt. Name them in order, or export it with its schema.`,
    import_bad_time: ({ row, column, value }) =>
      `Row ${row} has ${value} in ${column}, which is not an unambiguous time from 1990 to 2199. Write it like 2027-01-31 16:41:30, or name another column.`,
    import_not_found: () => 'The rows of that import are no longer in the log.',
  },
  es: {
    not_a_repository: ({ path }) =>
      `${path} no está en un repositorio git. Elige un clon o un repositorio «bare».`,
    unknown_revision: ({ path, revision }) =>
      `«${revision}» no es ningún commit de ${path}. Escribe un id de commit, una etiqueta o una rama.`,
    repository_unreadable: ({ path, cause }) =>
      `No se ha podido leer el repositorio ${path}: ${cause}. «git fsck» muestra qué falla.`,
    no_source_repository: () =>
      'La wiki no está en un repositorio git, y no se ha añadido ninguno. Añade uno en Reglas.',
    source_not_added: ({ path }) => `${path} no es un repositorio añadido.`,
    no_such_commit: ({ commit }) =>
      `La ingesta no ha leído el commit ${commit.slice(0, 8)}. Elige uno de la lista.`,
    nothing_to_send: ({ commit }) =>
      `El commit ${commit} no tiene nada que un modelo pueda leer: solo cambia la wiki o rutas excluidas, está vacío o no está en este clon.`,
    ingest_busy: () => 'Ya hay una ingesta en curso en esta wiki. Reinténtalo cuando acabe.',

    period_length: ({ days, limit }) =>
      `No se puede mostrar un periodo de ${number(days)} días. Elige de 1 a ${number(limit)}.`,
    period_bad_day: ({ text }) => `«${text}» no es un día entre 1970 y 2199. Elige otro.`,
    import_unknown_format: ({ path }) =>
      `${path} no es una exportación SQL, un archivo SQLite ni el JSON de wrangler. Crea una con «wrangler d1 export DB --remote --table bib_wiki_log --output log.sql».`,
    import_no_table: () => 'El archivo no contiene la tabla bib_wiki_log. Exporta esa tabla, con sus filas.',
    import_cut_off: ({ line }) =>
      `La exportación se corta en lo que empieza en la línea ${line}. Expórtala de nuevo.`,
    import_bad_statement: ({ line, excerpt }) =>
      `La línea ${line} no es propia de una exportación del registro: ${excerpt}. Quítala, o exporta la tabla de nuevo.`,
    import_unreadable: ({ cause }) => `No se puede leer el archivo: ${cause}. Exporta la tabla de nuevo.`,
    import_failed_query: ({ cause }) =>
      `El archivo contiene un error de wrangler en vez de filas: ${cause}. Repite la consulta.`,
    import_missing_column: ({ column, found }) =>
      `El registro no tiene la columna ${column}, solo ${found.join(', ')}. Exporta todas sus columnas.`,
    import_no_time_column: ({ found }) =>
      `No está claro cuál de las columnas ${found.join(', ')} contiene la fecha. Indícala.`,
    import_unnamed_columns: ({ count }) =>
      `La exportación no nombra sus ${count} columnas, y sus valores dejan dudas. Nómbralas en orden, o expórtala con su esquema.`,
    import_row_length: ({ row, values, columns }) =>
      `La fila ${row} tiene ${values} valores para ${columns} columnas. Corrígela, o exporta la tabla de nuevo.`,
    import_bad_time: ({ row, column, value }) =>
      `La fila ${row} tiene ${value} en ${column}, que no es una fecha inequívoca entre 1990 y 2199. Escríbela como 2027-01-31 16:41:30, o indica otra columna.`,
    import_bad_tokens: ({ row, value, limit }) =>
      `La fila ${row} tiene ${value} en tokens_used, que no es un entero de 0 a ${number(limit)}. Corrígela.`,
    import_row_too_large: ({ row, limit_mb }) =>
      `La fila ${row} contiene un texto de más de ${limit_mb} MB. Acórtalo o quita la fila.`,
    import_too_many_rows: ({ limit }) =>
      `La exportación tiene más de ${number(limit)} filas. Impórtala por partes.`,
    import_not_found: () => 'Las filas de esa importación ya no están en el registro.',
    export_in_vault: ({ path }) =>
      `${path} está dentro de la wiki, donde solo se escriben cambios aprobados. Elige otra carpeta.`,
    export_not_csv: ({ path }) =>
      `${path} no acaba en .csv, y podría ser un archivo que necesitas. Elige un nombre que acabe así.`,
  },
} satisfies ErrorWords;
