//! Guessing what a name that leads nowhere was meant to be.

use bib_text::fold::{fold, name_key};
use foldhash::HashMap;
use rayon::prelude::*;

use super::{LintLikeness, LintSuggestion};
use crate::wiki::Wiki;

const MOST: usize = 3;
/// How many neighbours on each side, in each order, are tried as near misses.
const REACH: usize = 6;

/// The names, aliases and titles of a vault's files.
pub(super) struct Names<'a> {
    by_letters: HashMap<String, Vec<Name<'a>>>,
    /// A slip leaves the start or the end of a name intact, so the name meant lies close by in one of these
    /// orders. Comparing with every name would take quadratic time.
    forwards: Vec<Vec<u8>>,
    backwards: Vec<Vec<u8>>,
}

struct Name<'a> {
    text: &'a str,
    file: &'a str,
    /// `SameName` for the file's own name.
    role: LintLikeness,
}

impl<'a> Names<'a> {
    pub fn of(wiki: &'a Wiki) -> Self {
        let files = wiki.resolver().files().par_iter().map(|file| {
            (
                letters(without_md(file.file_name())),
                Name { text: without_md(file.file_name()), file, role: LintLikeness::SameName },
            )
        });
        let files: Vec<_> = files.collect();
        let sorted = |key: fn(&String) -> Vec<u8>| {
            let mut keys: Vec<_> = files.iter().map(|(letters, _)| key(letters)).collect();
            keys.sort_unstable();
            keys.dedup();
            keys
        };
        let (forwards, backwards) =
            rayon::join(|| sorted(|key| key.bytes().collect()), || sorted(|key| key.bytes().rev().collect()));
        let others = wiki.pages().par_iter().flat_map_iter(|page| {
            let aliases = page.page.aliases().into_iter().map(|alias| (alias, LintLikeness::Alias));
            let names = aliases.chain(page.page.title().map(|title| (title, LintLikeness::Title)));
            names.map(|(text, role)| (letters(text), Name { text, file: &page.path, role }))
        });
        let mut by_letters: HashMap<_, Vec<_>> =
            HashMap::with_capacity_and_hasher(files.len() * 2, Default::default());
        for (letters, name) in files.into_iter().chain(others.collect::<Vec<_>>()) {
            by_letters.entry(letters).or_default().push(name);
        }
        by_letters.remove("");
        Self { by_letters, forwards, backwards }
    }

    /// The files that a link to `path` may mean, and whether the first is certain.
    pub fn meant_by(&self, path: &str) -> (Vec<LintSuggestion>, bool) {
        let whole = without_md(path.trim_end_matches('/'));
        let name = whole.rsplit('/').next().unwrap_or(whole);
        let named = |key: &str| self.by_letters.get(key).into_iter().flatten().take(50);
        let likeness = |candidate: &Name, typed: &str| match candidate.role {
            LintLikeness::Title => LintLikeness::Title,
            role if name_key(candidate.text) == name_key(typed) => role,
            LintLikeness::SameName if differ_in_separators(candidate.text, typed) => LintLikeness::Separators,
            _ => LintLikeness::NearMiss,
        };
        let key = letters(name);
        // An alias may hold a slash, and must then match whole.
        let alike = named(&key).filter(|candidate| whole == name || candidate.role != LintLikeness::Alias);
        let mut found: Vec<_> = alike.map(|candidate| (likeness(candidate, name), candidate.file)).collect();
        if whole != name {
            found
                .extend(named(&letters(whole)).map(|candidate| (likeness(candidate, whole), candidate.file)));
        }
        if found.is_empty() {
            for near in self.near(&key) {
                let files = named(&near).filter(|candidate| candidate.role == LintLikeness::SameName);
                found.extend(files.map(|candidate| (LintLikeness::NearMiss, candidate.file)));
            }
        }
        found.sort_by_key(|&(likeness, file)| (file, likeness));
        found.dedup_by_key(|(_, file)| *file);
        found.sort();
        let strong = found.iter().filter(|(likeness, _)| *likeness <= LintLikeness::SameName).count();
        // Every folder has one of these, so the one that exists says little about the one that does not.
        let is_generic = matches!(key.as_str(), "readme" | "index" | "license" | "changelog");
        let certain = strong == 1
            && !is_generic
            && (found[0].0 == LintLikeness::Alias || lies_in_folders_of(whole, found[0].1));
        let suggestions = found
            .into_iter()
            .take(MOST)
            .map(|(likeness, file)| LintSuggestion { value: file.into(), likeness });
        (suggestions.collect(), certain)
    }

    fn near(&self, key: &str) -> Vec<String> {
        fn neighbours<'k>(keys: &'k [Vec<u8>], key: &[u8]) -> impl Iterator<Item = &'k Vec<u8>> + use<'k> {
            let (at, length) = (keys.partition_point(|other| other.as_slice() < key), key.len());
            let close = keys[at.saturating_sub(REACH)..keys.len().min(at + REACH)].iter();
            close.filter(move |other| other.len().abs_diff(length) <= 2)
        }
        let reversed: Vec<_> = key.bytes().rev().collect();
        let by_end =
            neighbours(&self.backwards, &reversed).map(|other| other.iter().rev().copied().collect());
        let close = neighbours(&self.forwards, key.as_bytes()).cloned().chain(by_end);
        close.filter_map(|other| String::from_utf8(other).ok()).filter(|other| is_slip(key, other)).collect()
    }
}

/// Whether `file` lies in each folder that `link` names, at whatever depth. A `raw/paper` that is missing is not
/// the `wiki/paper` written about it.
fn lies_in_folders_of(link: &str, file: &str) -> bool {
    let mut actual = file.rsplit('/').skip(1);
    let mut named = link.rsplit('/').skip(1).filter(|folder| !matches!(*folder, "" | "." | ".."));
    named.all(|folder| actual.any(|other| differ_in_separators(folder, other)))
}

fn without_md(name: &str) -> &str {
    name.split_at_checked(name.len().saturating_sub(3))
        .filter(|(_, end)| end.eq_ignore_ascii_case(".md"))
        .map_or(name, |(stem, _)| stem)
}

/// The letters and digits of `text`, folded.
pub(super) fn letters(text: &str) -> String {
    let mut letters = fold(text);
    letters.retain(char::is_alphanumeric);
    letters
}

/// Word processors and models turn `--` into `—`, and people write spaces for hyphens. `C++` is not `C`.
pub(super) fn differ_in_separators(a: &str, b: &str) -> bool {
    let is_separator = |c: char| matches!(c, ' ' | '-' | '_' | '\u{2010}'..='\u{2015}' | '\u{2212}');
    let (a, b) = (name_key(a), name_key(b));
    let words = |text| str::split(text, is_separator).filter(|word| !word.is_empty());
    words(&a).eq(words(&b))
}

/// Whether two results of `letters` are a typing slip apart. Numbers must agree: `tema12` is not `tema13`.
pub(super) fn is_slip(typed: &str, other: &str) -> bool {
    let allowed = match typed.chars().count() {
        0..4 | 200.. => return false,
        4..12 => 1,
        _ => 2,
    };
    let digits = |text| str::bytes(text).filter(u8::is_ascii_digit);
    // Each slip adds or removes at most two characters of the set, which rules most pairs out cheaply.
    let set = |text: &str| text.chars().fold(0u64, |set, c| set | 1 << (c as u32 % 64));
    (set(typed) ^ set(other)).count_ones() as usize <= 2 * allowed
        && typed.len().abs_diff(other.len()) <= 4 * allowed
        // Another first letter makes another word, more often than a slip: `link` and `ink`, `internal` and `external`.
        && (typed.chars().next() == other.chars().next() || (allowed > 1 && strsim::osa_distance(typed, other) == 1))
        && digits(typed).eq(digits(other))
        && strsim::osa_distance(typed, other) <= allowed
}
