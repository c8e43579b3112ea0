//! Tying an approval to what the person saw.

use std::collections::BTreeSet;

use bib_text::flags::{Flag, FlagKind};
use serde::{Deserialize, Serialize};

use super::assess::{AssessedFile, Assessment};
use crate::db::texts;

/// What a preview showed: each accepted edit's effect and each flag. An approval may do less, never more.
#[derive(
    Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type, schemars::JsonSchema,
)]
pub struct Seen(BTreeSet<String>);

impl Seen {
    pub(super) fn of(assessment: &Assessment) -> Self {
        let of_files = assessment.files.iter().flat_map(|file| {
            effects(file).map(|(_, mark)| mark).chain((0..file.edits.len()).map(|edit| anchor(file, edit)))
        });
        Self(of_files.chain(assessment.flags.iter().map(flag)).collect())
    }

    /// Text that the person typed needs no showing, but the text that it replaces does, and so do its flags.
    pub(super) fn covers(&self, assessment: &Assessment) -> bool {
        let of_files = assessment.files.iter().flat_map(|file| {
            effects(file).map(|(edit, mark)| match edit.filter(|edit| file.reworded.contains(edit)) {
                Some(edit) => anchor(file, edit),
                None => mark,
            })
        });
        of_files.chain(assessment.flags.iter().map(flag)).all(|mark| self.0.contains(&mark))
    }
}

/// Marks of what the accepted edits do, which stay the same when the text around them changes. Each comes with
/// its edit, unless that failed.
fn effects(file: &AssessedFile) -> impl Iterator<Item = (Option<usize>, String)> {
    let placed = file.accepted.splices.iter().map(|splice| {
        let (removed, added) = splice.changed(file.before());
        let effect = format!("{}\0{:?}\0{}\0{added}", file.path, splice.edits, &file.before()[removed]);
        (Some(splice.edits[0]), texts::hash(effect.replace('\r', "")))
    });
    placed.chain(file.failures().map(|failure| (None, format!("failed {}", failure.edit))))
}

fn anchor(file: &AssessedFile, edit: usize) -> String {
    texts::hash(format!("{}\0{edit}\0{}", file.path, file.edits[edit].old_str.replace('\r', "")))
}

fn flag(flag: &Flag) -> String {
    // By how much a file shrinks shifts with any edit to it.
    let is_figure = matches!(flag.kind, FlagKind::Shrink | FlagKind::ShrinksMoreThanSource);
    texts::hash(format!("{:?} {:?} {:?}", flag.kind, flag.edit, flag.detail.as_ref().filter(|_| !is_figure)))
}
