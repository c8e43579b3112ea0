//! The review flags that compare what a mirror loses and gains with what its source did.

use bib_text::{
    edit::{Applied, Splice},
    flags::{Flag, FlagKind},
    language, lines,
};
use serde::{Deserialize, Serialize};

use super::{
    doc::{self, Doc, Words},
    lag::Lag,
};

/// How many points more than its source a mirror may shrink.
const SHRINK_MARGIN: f64 = 10.0;

/// What the source gave up in the changes at hand.
#[derive(Clone, Debug, Serialize, Deserialize, specta::Type, schemars::JsonSchema)]
pub struct SourceLoss {
    percent: f64,
    removed_bytes: usize,
    /// The mirror's headings that may go, since their counterparts did.
    headings: Vec<String>,
}

impl SourceLoss {
    pub fn of(lag: &Lag) -> Self {
        let old = Doc::new(&lag.old);
        Self {
            percent: shrinkage(&lag.old, &lag.new),
            removed_bytes: lag.changes.iter().map(|change| old.bytes(&change.hunk.old).len()).sum(),
            headings: lag.loose_headings.clone(),
        }
    }

    pub fn flags(&self, before: &str, applied: &Applied) -> Vec<Flag> {
        let mut flags = self.lost_sections(before, applied);
        let percent = shrinkage(before, &applied.result);
        if percent - self.percent > SHRINK_MARGIN {
            flags.push(
                Flag::new(FlagKind::ShrinksMoreThanSource)
                    .about(format!("{percent:.0}% / {:.0}%", self.percent)),
            );
        }
        flags.extend(wrong_language(before, applied));
        flags
    }

    /// A section is lost when its heading goes and none takes its place, or when most of its text goes.
    fn lost_sections(&self, before: &str, applied: &Applied) -> Vec<Flag> {
        let (old, new) = (Doc::new(before), Doc::new(&applied.result));
        let mut flags = Vec::new();
        let mut shift = 0;
        for splice in &applied.splices {
            let start = splice.range.start.saturating_add_signed(shift);
            shift += splice.text.len() as isize - splice.range.len() as isize;
            let [was, is] = [(&old, splice.range.clone()), (&new, start..start + splice.text.len())].map(
                |(doc, bytes)| {
                    let lines = lines::around(doc.text, bytes);
                    (doc.line_at(lines.start)..doc.line_at(lines.end))
                        .filter(|at| doc.lines[*at].is_heading())
                        .collect::<Vec<_>>()
                },
            );
            let is_gone = |at: &usize| {
                let key = [old.lines[*at].key];
                new.runs(&key).count() < old.runs(&key).count()
                    && is.iter().all(|at| new.lines[*at].key != key[0])
            };
            let is_loose =
                |at: &usize| self.headings.iter().any(|loose| doc::key(loose) == old.lines[*at].key);
            let gone = was.iter().copied().filter(|at| is.len() < was.len() && is_gone(at));
            let first = old.line_at(splice.changed(before).0.start);
            let gutted = old.heading_over(first).filter(|at| self.is_gutted(&old, &new, *at));
            for at in gone.chain(gutted).filter(|at| !is_loose(at)) {
                let heading = old.lines[at].text.trim_matches(['#', ' ']);
                flags.push(Flag::new(FlagKind::SectionLost).on_edit(splice.edits[0]).about(heading));
            }
        }
        flags
    }

    fn is_gutted(&self, old: &Doc, new: &Doc, heading: usize) -> bool {
        let body =
            |doc: &Doc, heading: usize| doc.slice(&(heading + 1..doc.section(heading).end)).trim().len();
        let was = body(old, heading);
        let is = new.only(old.lines[heading].key).map_or(was, |heading| body(new, heading));
        is * 2 < was && was - is > self.removed_bytes * 3
    }
}

/// In percent, and 0 for a text that grew. Line endings do not count.
fn shrinkage(before: &str, after: &str) -> f64 {
    let [before, after] = [before, after].map(|text| text.chars().filter(|c| *c != '\r').count() as f64);
    (100.0 * (before - after) / before.max(1.0)).max(0.0)
}

fn wrong_language(before: &str, applied: &Applied) -> Vec<Flag> {
    let Some(own) = language::detect(before) else { return Vec::new() };
    let flag = |splice: &Splice| {
        let replaced = &before[lines::around(before, splice.range.clone())];
        let (range, added) = splice.changed(before);
        // Code, and a passage that was never translated, keep the language that they have.
        let is_code =
            before[..range.start].lines().filter(|line| line.trim().starts_with("```")).count() % 2 == 1;
        let found = language::detect(added.trim()).filter(|found| *found != own && !is_code)?;
        let is_touch_up = language::detect(replaced) == Some(found)
            && Words::of(replaced).likeness(&Words::of(added)) > 0.5;
        (!is_touch_up)
            .then(|| Flag::new(FlagKind::WrongLanguage).on_edit(splice.edits[0]).about(lines::excerpt(added)))
    };
    applied.splices.iter().filter_map(flag).collect()
}
