//! The substitutions that a pair already shows, such as one file name for another.

use std::collections::BTreeMap;

use bib_text::diff;

use super::links::{self, Relinks};
use crate::mirror::{
    align::{ALIKE, Twin},
    doc::{is_word, tokens},
};

/// A line of the source, its twin's text, and the twin.
pub type Pairing<'a> = (&'a str, &'a str, Twin);

pub struct Swaps {
    /// What the mirror always writes in place of a name, longest name first.
    names: Vec<(String, String)>,
    /// Names that it replaces only at times.
    doubtful: Vec<String>,
    links: Relinks,
}

impl Swaps {
    pub fn learn(pairs: &[Pairing], translated: bool, folders_differ: bool) -> Self {
        const MOST_RULES: usize = 64;
        let mut seen: BTreeMap<(String, String), usize> = BTreeMap::new();
        for (ours, theirs, _) in
            pairs.iter().filter(|(.., twin)| !translated && !twin.exact && twin.likeness >= ALIKE)
        {
            replacements(ours, theirs).into_iter().for_each(|swap| *seen.entry(swap).or_default() += 1);
        }
        let is_name = |text: &str| text.starts_with(char::is_uppercase);
        let mut seen: Vec<_> = seen
            .into_iter()
            .filter(|((from, to), count)| *count > 1 || (is_name(from) && is_name(to)))
            .collect();
        seen.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        let mut swaps =
            Self { names: Vec::new(), doubtful: Vec::new(), links: Relinks::learn(pairs, folders_differ) };
        for ((from, to), replaced) in seen.into_iter().take(MOST_RULES) {
            let keeps = |(ours, theirs, _): &&Pairing| {
                holds(ours, &from) && holds(theirs, &from) && (ours == theirs || !holds(theirs, &to))
            };
            let kept = pairs.iter().filter(keeps).count();
            let has_rival = swaps.names.iter().any(|(other, _)| *other == from);
            if kept * 3 < replaced && !has_rival {
                swaps.names.push((from, to));
            } else if is_name(&from) && kept <= replaced * 2 {
                swaps.doubtful.push(from);
            }
        }
        // Text that names the mirror's own side, as in "keep both files equal", is turned around as well.
        let turned = swaps.names.iter().filter(|(from, to)| {
            is_name(from) && is_name(to) && !pairs.iter().any(|(ours, ..)| holds(ours, to))
        });
        let turned: Vec<_> = turned.map(|(from, to)| (to.clone(), from.clone())).collect();
        if turned
            .iter()
            .any(|(to, _)| pairs.iter().any(|(_, theirs, _)| theirs.contains(&format!("{to}.md"))))
        {
            swaps.names.extend(turned);
        }
        swaps.names.sort_by_key(|(from, _)| std::cmp::Reverse(from.len()));
        swaps
    }

    pub fn apply(&self, line: &str) -> String {
        let line = self.links.apply(line);
        if self.names.is_empty() {
            return line;
        }
        let addresses =
            links::destinations(&line).into_iter().filter(|range| line[range.clone()].contains("://"));
        let addresses: Vec<_> = addresses.collect();
        let (mut swapped, mut at, mut copied) = (String::new(), 0, 0);
        for token in tokens(&line) {
            let is_free =
                at >= copied && is_word(token) && !addresses.iter().any(|range| range.contains(&at));
            if let Some((from, to)) =
                self.names.iter().find(|(from, _)| is_free && stands_at(&line, at, from))
            {
                swapped.extend([&line[copied..at], to]);
                copied = at + from.len();
            }
            at += token.len();
        }
        swapped + &line[copied..]
    }

    /// The names and addresses in `text` that the mirror may or may not write differently.
    pub fn doubts<'a>(&'a self, text: &'a str) -> Vec<&'a str> {
        let names = self.doubtful.iter().map(String::as_str).filter(|name| holds(text, name));
        // A line that names both sides is about the pair itself, and may be turned around or left as it is.
        let both = self.names.iter().filter(|(from, to)| {
            from.starts_with(char::is_uppercase)
                && text.lines().any(|line| holds(line, from) && holds(line, to))
        });
        names.chain(both.map(|(from, _)| from.as_str())).chain(self.links.doubts(text)).collect()
    }
}

/// The short runs of words in `ours` that `theirs` replaces with others.
fn replacements(ours: &str, theirs: &str) -> Vec<(String, String)> {
    let [ours, theirs] = [ours, theirs].map(links::without_destinations);
    let [ours, theirs] = [&ours, &theirs].map(|line| tokens(line));
    let mut runs: Vec<(std::ops::Range<usize>, std::ops::Range<usize>)> = Vec::new();
    for (from, to) in diff::changed_runs(&ours, &theirs) {
        match runs.last_mut() {
            Some(last) if ours[last.0.end..from.start] == [" "] => {
                (last.0.end, last.1.end) = (from.end, to.end)
            }
            _ => runs.push((from, to)),
        }
    }
    // A number that differs is a mirror that lags, not a habit of it.
    let is_phrase = |run: &[&str]| {
        let is_plain = |token: &&str| *token == " " || token.chars().all(char::is_alphabetic);
        (1..=5).contains(&run.len()) && run.iter().all(is_plain) && run[0] != " " && run[run.len() - 1] != " "
    };
    let runs = runs.into_iter().map(|(from, to)| (&ours[from], &theirs[to]));
    runs.filter(|(from, to)| is_phrase(from) && is_phrase(to))
        .map(|(from, to)| (from.concat(), to.concat()))
        .collect()
}

fn stands_at(text: &str, at: usize, phrase: &str) -> bool {
    let rest = text[at..].strip_prefix(phrase);
    !text[..at].ends_with(char::is_alphanumeric)
        && rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
}

fn holds(text: &str, phrase: &str) -> bool {
    text.match_indices(phrase).any(|(at, _)| stands_at(text, at, phrase))
}
