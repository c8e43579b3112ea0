//! What a commit says of itself, in conventional or free form, in English or Spanish.

use bib_text::fold;

use super::roles::among;

/// In these lists, a final `*` stands for any ending. Words are compared in lower case and without accents.
/// As the first word, these promise something that a reader could notice.
const OPENS_NEWS: &str = "add adds added adding drop* remove* removing introduc* implement* allow* new enabl* \
    disabl* expos* switch* make renam* rais* warn change* escalat* anad* agreg* adicion inclu* incorpor* permit* \
    nuev* elimin* quita* expon* habilit* cambi* renombr*";
const NEWS: &str = "deprecat* breaking support* security vulnerab* cve obsolet* soport* seguridad";
const FIX: &str = "fix* bug* hotfix* prevent* avoid* handle ensure harden* solucion* corrig* correg* correccion* \
    arregl* repar* evit* error errores fallo* problema*";
const UPKEEP: &str = "refactor* chore clean* tidy* simplif* move* extract* reorganiz* lint* clippy ruff mypy \
    typing annotation* hints format formatting reformat* rustfmt gofmt prettier typo typos spelling review \
    nitpick* warnings unused unnecessary unneeded redundant comment* docstring* import* private internal test \
    tests version release bump* formato formate* limpi* muev* innecesari* ortograf* errata* comentario* \
    cometario* usings prueba* licencia license copyright";
const DOCS: &str = "doc docs document* readme usage example ejemplo";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Subject {
    /// The conventional type, such as `feat`.
    pub kind: Option<String>,
    pub scope: Option<String>,
    /// It promises a feature, a removal or a break.
    pub announces: bool,
    pub is_fix: bool,
    pub is_upkeep: bool,
    pub speaks_of_docs: bool,
}

impl Subject {
    pub fn of(message: &str) -> Self {
        let line = fold::fold(message.lines().next().unwrap_or_default());
        // Emoji and the like come before the type.
        let line = line.trim_start_matches(|c: char| !c.is_alphanumeric());
        let (label, text) = line.split_once(':').filter(|(label, _)| is_label(label)).unwrap_or(("", line));
        let mut parts = label.split(['(', ')', '!']).filter(|part| !part.is_empty()).map(str::to_owned);
        let (kind, scope) = (parts.next(), parts.next());
        let is = |kinds: &str| kind.as_deref().is_some_and(|kind| among(kinds, kind));
        let says = |list: &str| fold::words(text).any(|word| fits(list, word));

        let breaks = label.ends_with('!') || message.contains("\nBREAKING");
        let is_fix = is("fix bugfix hotfix bug") || says(FIX);
        let is_upkeep = is("refactor chore perf build docs doc") || says(UPKEEP);
        let opens_news = fold::words(text).next().is_some_and(|word| fits(OPENS_NEWS, word));
        let announces = breaks
            || is("feat feature")
            || fold::words(line).any(|word| fits(NEWS, word))
            || (opens_news && !is("fix") && !says(UPKEEP));
        let speaks_of_docs = is("docs doc") || says(DOCS);
        Self { kind, scope, announces, is_fix, is_upkeep, speaks_of_docs }
    }
}

/// `type`, `type(scope)` or either with `!`.
fn is_label(label: &str) -> bool {
    let kind = label.split_once('(').map_or(label.trim_end_matches('!'), |(kind, _)| kind);
    !kind.is_empty() && kind.chars().all(|c| c.is_alphanumeric() || c == '-')
}

fn fits(list: &str, word: &str) -> bool {
    list.split(' ')
        .any(|listed| listed.strip_suffix('*').map_or(listed == word, |stem| word.starts_with(stem)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_conventional_subject_has_a_type_and_a_scope() {
        let subject = Subject::of("✨ Refactor(CLI)!: rework the flags");
        assert_eq!((subject.kind.as_deref(), subject.scope.as_deref()), (Some("refactor"), Some("cli")));
        assert!(subject.announces);
        assert_eq!(Subject::of("Error al enviar: falta el NIF").kind, None);
    }

    #[test]
    fn free_form_subjects_are_understood_in_both_languages() {
        for news in ["Add a proxy option", "Añade envío de lotes", "An\u{303}ade lotes", "SOCKS support"] {
            assert!(Subject::of(news).announces, "{news}");
        }
        for upkeep in ["Remove unused code", "Elimina usings innecesarias", "Nueva versión 1.2", "chore: x"]
        {
            let subject = Subject::of(upkeep);
            assert!(subject.is_upkeep && !subject.announces, "{upkeep}");
        }
        assert!(Subject::of("Corrección del cálculo").is_fix && !Subject::of("Prefix the names").is_fix);
    }
}
