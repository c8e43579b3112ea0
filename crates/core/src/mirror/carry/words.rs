//! Making a change of a few words in a line that the mirror words differently.

use std::ops::Range;

use bib_text::diff;

use crate::mirror::doc::{self, is_word};

/// What the likeness of the two lines allows.
#[derive(Clone, Copy)]
pub struct Trust {
    /// Changing any words whose surroundings match.
    pub wording: bool,
    /// Changing a number that each line has once.
    pub numbers: bool,
}

struct Tokens<'a> {
    texts: Vec<&'a str>,
    keys: Vec<u64>,
}

impl<'a> Tokens<'a> {
    fn of(line: &'a str) -> Self {
        let texts = doc::tokens(line);
        Self { keys: texts.iter().map(|token| doc::key(token)).collect(), texts }
    }
}

/// `theirs` with the change from `old` to `new` made in it; unchanged if it has the change already.
pub fn reword(old: &str, new: &str, theirs: &str, trust: Trust) -> Option<String> {
    // Finding a run compares it with every place in the line.
    const MOST_TOKENS: usize = 4_000;
    const MOST_RUNS: usize = 40;
    let [old, new, theirs] = [old, new, theirs].map(Tokens::of);
    if [&old, &new, &theirs].iter().any(|line| line.keys.len() > MOST_TOKENS) {
        return None;
    }
    let runs = Some(runs(&old, &new)).filter(|runs| runs.len() <= MOST_RUNS)?;
    let mut splices = Vec::new();
    for (removed, added) in runs {
        let [before, after] =
            [(&old, &removed), (&new, &added)].map(|(line, run)| find(line, run, &theirs, trust));
        // Where one run holds the other, as with an insertion, the longer match is the true one.
        let weight = |found: &Found| found.context + found.run.len();
        match (before, after) {
            (None, None) => return None,
            (Some(before), Some(after)) if weight(&before) == weight(&after) => return None,
            (Some(before), after) if after.as_ref().is_none_or(|after| weight(after) < weight(&before)) => {
                splices.push((before.run, new.texts[added].concat()));
            }
            _ => {}
        }
    }
    splices.sort_by_key(|(run, _)| run.start);
    let (mut line, mut copied) = (String::new(), 0);
    for (run, text) in splices {
        line += &theirs.texts.get(copied..run.start)?.concat();
        line += &text;
        copied = run.end;
    }
    Some(line + &theirs.texts[copied..].concat())
}

/// The runs of tokens that differ. Those parted by a single space or mark are one.
fn runs(old: &Tokens, new: &Tokens) -> Vec<(Range<usize>, Range<usize>)> {
    let mut runs: Vec<(Range<usize>, Range<usize>)> = Vec::new();
    for (removed, added) in diff::changed_runs(&old.texts, &new.texts) {
        match runs.last_mut() {
            Some(last) if matches!(old.texts[last.0.end..removed.start], [token] if !is_word(token)) => {
                (last.0.end, last.1.end) = (removed.end, added.end);
            }
            _ => runs.push((removed, added)),
        }
    }
    runs
}

struct Found {
    run: Range<usize>,
    /// How many tokens around it match too.
    context: usize,
}

/// The one place in `theirs` that stands for `run` of `ours`.
fn find(ours: &Tokens, run: &Range<usize>, theirs: &Tokens, trust: Trust) -> Option<Found> {
    let (found, sides, occurrences) = best(ours, run, theirs)?;
    // A word that the line has twice must not be taken for its other occurrence.
    if best(theirs, &found, ours)?.0 != *run {
        return None;
    }
    let words = &ours.texts[run.clone()];
    let is_number = words.iter().any(|word| word.contains(|c: char| c.is_ascii_digit()));
    let certain = if words.iter().any(|word| is_word(word)) {
        (trust.numbers && is_number && occurrences == 1) || (trust.wording && sides[0] + sides[1] >= 2)
    } else {
        trust.wording && sides[0] >= 1 && sides[1] >= 1 && sides[0] + sides[1] >= 3
    };
    certain.then_some(Found { run: found, context: sides[0] + sides[1] })
}

/// The occurrence of `run` in `theirs` whose surroundings match best, if no other matches as well: its place, the
/// matching tokens on each side, and the number of occurrences.
fn best(ours: &Tokens, run: &Range<usize>, theirs: &Tokens) -> Option<(Range<usize>, [usize; 2], usize)> {
    let wanted = &ours.keys[run.clone()];
    let starts = 0..=theirs.keys.len().checked_sub(wanted.len())?;
    let scored = starts.filter(|start| theirs.keys[*start..].starts_with(wanted)).map(|start| {
        let found = start..start + wanted.len();
        let left = agreement(ours, (0..run.start).rev(), theirs, (0..found.start).rev());
        let right = agreement(ours, run.end..ours.keys.len(), theirs, found.end..theirs.keys.len());
        (found, [left, right])
    });
    let mut scored: Vec<_> = scored.collect();
    let occurrences = scored.len();
    scored.sort_by_key(|(_, sides)| sides[0] + sides[1]);
    let (found, sides) = scored.pop()?;
    let alone = scored.last().is_none_or(|(_, other)| other[0] + other[1] < sides[0] + sides[1]);
    alone.then_some((found, sides, occurrences))
}

/// How many tokens other than spaces agree, going outwards. Reaching the end of both lines counts as one.
fn agreement(
    ours: &Tokens,
    mut our_way: impl Iterator<Item = usize>,
    theirs: &Tokens,
    mut their_way: impl Iterator<Item = usize>,
) -> usize {
    const FAR_ENOUGH: usize = 40;
    let mut agreed = 0;
    while agreed < FAR_ENOUGH {
        match (our_way.next(), their_way.next()) {
            (Some(a), Some(b)) if ours.keys[a] == theirs.keys[b] => {
                agreed += usize::from(!ours.texts[a].trim().is_empty())
            }
            (None, None) => return agreed + 1,
            _ => break,
        }
    }
    agreed
}
