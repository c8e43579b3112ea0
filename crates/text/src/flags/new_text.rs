//! Two habits of models that new text betrays: abridging what was there, and inserting it a second time.

use std::collections::{HashMap, HashSet};

use crate::{edit::Splice, fold, lines};

pub(super) struct Reader<'a> {
    before: &'a str,
    body_start: usize,
    /// How often each line stands before the change, and after it.
    counts: HashMap<&'a str, (usize, usize)>,
}

impl<'a> Reader<'a> {
    pub fn new(before: &'a str, body_start: usize, after: &'a str) -> Self {
        let mut counts: HashMap<&str, (usize, usize)> = HashMap::new();
        before.lines().for_each(|line| counts.entry(line.trim()).or_default().0 += 1);
        after.lines().for_each(|line| counts.entry(line.trim()).or_default().1 += 1);
        Self { before, body_start, counts }
    }

    /// A new line that stands in for text, such as "[... rest unchanged ...]".
    pub fn placeholder(&self, splice: &Splice) -> Option<String> {
        let old = &self.before[splice.range.clone()];
        let drops_lines = splice.text.lines().count() < old.lines().count();
        let old: HashSet<&str> = old.lines().map(str::trim).collect();
        let new: HashSet<&str> = splice.text.lines().map(str::trim).collect();
        let is_one = |line: &&str| is_placeholder(line, drops_lines);
        // A line of the page that reads like a placeholder may be reworded, but does not excuse another.
        let reworded = old.difference(&new).copied().filter(is_one).count();
        let added = splice.text.lines().map(str::trim).filter(|line| !old.contains(line));
        added.filter(is_one).nth(reworded).map(lines::excerpt)
    }

    /// The start of inserted text that the file already has.
    pub fn duplicate(&self, splice: &Splice) -> Option<String> {
        const TELLING_LENGTH: usize = 40;
        let (removed, added) = splice.changed(self.before);
        if !added.contains(char::is_alphanumeric) {
            return None;
        }
        // The edit was made before: its anchor already stands together with what it adds.
        let reach = splice.text.len() - splice.text.len().min(splice.range.len());
        let around = self.before.floor_char_boundary(splice.range.start.saturating_sub(reach))
            ..self.before.ceil_char_boundary((splice.range.end + reach).min(self.before.len()));
        if removed.is_empty() && self.before[around].contains(&splice.text) {
            return Some(lines::excerpt(added));
        }

        let old: HashSet<&str> = self.before[splice.range.clone()].lines().map(str::trim).collect();
        let is_new = |line: &&str| {
            line.contains(char::is_alphanumeric) && !line.starts_with("```") && !old.contains(line)
        };
        let inserted: Vec<&str> = splice.text.lines().map(str::trim).filter(is_new).collect();
        let multiplies = |line: &&str| self.counts.get(line).is_some_and(|(was, is)| 0 < *was && was < is);
        let repeated: Vec<&str> = inserted.iter().copied().filter(multiplies).collect();
        let [repeated_length, inserted_length] =
            [&repeated, &inserted].map(|lines| lines.iter().map(|line| line.len()).sum::<usize>());
        // Short lines, like "Status: open", recur for good reasons, though not within one list or paragraph.
        let is_mostly_repeated =
            repeated_length >= TELLING_LENGTH && 3 * repeated_length >= 2 * inserted_length;
        let is_beside_itself = || {
            repeated.len() == inserted.len() && splice.range.start >= self.body_start && {
                let near: HashSet<&str> = self.paragraph(removed.start).collect();
                repeated.iter().all(|line| near.contains(line))
            }
        };
        repeated.first().filter(|_| is_mostly_repeated || is_beside_itself()).map(|line| lines::excerpt(line))
    }

    /// The lines around `offset` that no blank line or heading parts from it.
    fn paragraph(&self, offset: usize) -> impl Iterator<Item = &'a str> {
        /// Otherwise each edit to a page that is one long table would read all of it.
        const REACH: usize = 200;
        let (above, below) = self.before.split_at(lines::around(self.before, offset..offset).start);
        let belongs = |line: &&str| !line.is_empty() && !line.starts_with('#');
        let above = above.lines().rev().map(str::trim).take_while(belongs).take(REACH);
        above.chain(below.lines().map(str::trim).take_while(belongs).take(REACH))
    }
}

fn is_placeholder(line: &str, drops_lines: bool) -> bool {
    const THE_REST: &[&str] = &[
        "rest",
        "remainder",
        "remaining",
        "existing",
        "previous",
        "everything else",
        "resto",
        "demas",
        "restante",
        "existente",
        "anterior",
    ];
    const AS_IT_WAS: &[&str] = &[
        "unchanged",
        "the same",
        "as before",
        "as is",
        "omitted",
        "truncated",
        "sin cambios",
        "igual",
        "omitido",
        "no cambia",
    ];
    const TEXT: &[&str] = &[
        "content",
        "text",
        "document",
        "file",
        "page",
        "section",
        "sections",
        "code",
        "contenido",
        "texto",
        "documento",
        "archivo",
        "pagina",
        "seccion",
    ];

    let bare = line.trim_matches(|c: char| c.is_whitespace() || "[]()<>!-*_/".contains(c));
    if matches!(bare, "..." | "…") {
        // A line of dots is common in a code sample, so alone it tells only where lines went missing.
        return drops_lines;
    }
    let asides = line.split(['[', '(', '<']).skip(1).filter_map(|aside| aside.split([']', ')', '>']).next());
    let is_set_apart = bare.len() < line.trim_start_matches(['-', '*', ' ']).len();
    asides.map(|aside| (aside, true)).chain([(line, is_set_apart)]).any(|(text, is_set_apart)| {
        if text.len() > 100 {
            return false;
        }
        let folded = fold::fold(text);
        let words: Vec<&str> = fold::words(&folded).collect();
        let spaced = format!(" {} ", words.join(" "));
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| spaced.contains(&format!(" {phrase} ")));
        let has_dots = text.contains("...") || text.contains('…');
        match (says(THE_REST), says(AS_IT_WAS)) {
            (true, true) => is_set_apart || has_dots || says(TEXT) || words.len() <= 5,
            (true, false) => has_dots && says(TEXT),
            (false, true) => {
                (has_dots && words.len() <= 5) || (is_set_apart && says(TEXT) && words.len() <= 4)
            }
            (false, false) => false,
        }
    })
}
