//! Putting batches of commits to the model, for triage and for writing.

use std::cell::RefCell;

use super::store::{self, Tracked};
use crate::{
    Job, Result, Vault,
    model::{Answer, Ask, Gate, ModelError},
};

/// Asks about each batch, a few of one stretch at once. The commits of one that fails stay pending.
pub(super) fn ask_about<T: serde::de::DeserializeOwned + Send>(
    vault: &Vault,
    gate: &Gate,
    stretches: &[&[Vec<Tracked>]],
    job: &Job,
    prepare: impl Fn(&[Tracked]) -> Result<Ask>,
    mut take: impl FnMut(&[Tracked], Answer<T>) -> Result<()>,
) -> Result<Option<ModelError>> {
    // A batch that cannot be read must not hold up the others, so its error waits until they are done.
    let unreadable = RefCell::new(None);
    let mut ended = None;
    for batches in stretches {
        let asks = batches.iter().filter_map(|batch| {
            Some((batch, prepare(batch).map_err(|error| unreadable.replace(Some(error))).ok()?))
        });
        ended = gate.ask_each(asks, |batch, answer| {
            job.advance(batch.len());
            match answer {
                Ok(answer) => take(batch, answer),
                Err(failure) => vault.db()?.write(|db| store::note_failure(db, batch, &failure)),
            }
        })?;
        if ended.is_some() {
            break;
        }
    }
    unreadable.into_inner().map_or(Ok(ended), Err)
}
