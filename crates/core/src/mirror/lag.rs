//! What a mirror lacks of its source, worked out from texts alone.

use std::ops::Range;

use bib_text::language::Language;

use super::{
    OpenReason,
    carry::{Carried, Carrier},
    changes::{self, Hunk, SourceChange},
    doc::Doc,
};
use crate::db::texts;

#[derive(Default)]
pub struct Lag {
    /// The source as the mirror reflects it, and as it is now.
    pub old: String,
    pub new: String,
    pub mirror: String,
    pub changes: Vec<Missed>,
    /// What the mirror reflects is not known, so the whole source counts as one change.
    pub whole: bool,
    /// The mirror's language, if it is a translation.
    pub translated_into: Option<Language>,
    /// The mirror's heading lines whose counterparts the source removed or reworded.
    pub loose_headings: Vec<String>,
}

pub struct Missed {
    pub id: String,
    pub hunk: Hunk,
    pub carried: Carried,
    /// The mirror's lines where it most likely belongs.
    pub places: Vec<Range<usize>>,
    /// The mirror's own lines that use a name which it retires.
    pub mentions: Vec<usize>,
}

impl Missed {
    pub fn is_present(&self) -> bool {
        self.carried.as_ref().is_ok_and(Vec::is_empty)
    }
}

impl Lag {
    pub fn between(old: &str, new: &str, mirror: &str, folders_differ: bool) -> Self {
        Self::of(old, new, mirror, changes::between(&Doc::new(old), &Doc::new(new)), folders_differ)
    }

    /// `changes` turn `old` into `new`.
    pub fn of(old: &str, new: &str, mirror: &str, changes: Vec<SourceChange>, folders_differ: bool) -> Self {
        let lag = Self { old: old.into(), new: new.into(), mirror: mirror.into(), ..Self::default() };
        if changes.is_empty() {
            return lag;
        }
        let hunks: Vec<Hunk> = changes.iter().map(|change| change.hunk.clone()).collect();
        let carrier = Carrier::new(old, new, mirror, &hunks, folders_differ);
        let changes =
            changes.into_iter().zip(carrier.carry(&hunks)).map(|(SourceChange { id, hunk }, carried)| {
                Missed { id, places: carrier.places(&hunk), mentions: carrier.mentions(&hunk), hunk, carried }
            });
        let headings =
            hunks.iter().flat_map(|hunk| hunk.old.clone()).filter(|at| carrier.old.lines[*at].is_heading());
        let loose =
            headings.filter_map(|at| Some(carrier.mirror.lines[carrier.twins[at]?.line].text.to_owned()));
        Self {
            changes: changes.collect(),
            translated_into: carrier.tongues.mirror.filter(|own| Some(*own) != carrier.tongues.source),
            loose_headings: loose.collect(),
            ..lag
        }
    }

    /// For a mirror of which nobody knows what it reflects. Only an equal text is surely in step.
    pub fn unknown(new: &str, mirror: &str) -> Self {
        if changes::plain(mirror) == new {
            return Self::of(new, new, mirror, Vec::new(), false);
        }
        let all = Missed {
            id: texts::hash(new)[..10].to_owned(),
            hunk: Hunk { old: 0..0, new: 0..new.lines().count() },
            carried: Err(OpenReason::OldTextLost),
            places: Vec::new(),
            mentions: Vec::new(),
        };
        Self { new: new.into(), mirror: mirror.into(), changes: vec![all], whole: true, ..Self::default() }
    }

    pub fn open_count(&self) -> usize {
        self.changes.iter().filter(|change| change.carried.is_err()).count()
    }

    pub fn is_in_step(&self) -> bool {
        self.changes.iter().all(Missed::is_present)
    }

    /// The source with only the chosen changes made.
    pub fn with(&self, is_chosen: impl Fn(&Missed) -> bool) -> String {
        let new = Doc::new(&self.new);
        let chosen = self.changes.iter().filter(|change| is_chosen(change));
        changes::made(&Doc::new(&self.old), chosen.map(|it| (it.hunk.old.clone(), new.slice(&it.hunk.new))))
    }
}
