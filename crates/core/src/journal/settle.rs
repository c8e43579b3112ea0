//! Settling an operation that was cut short, without touching a file that someone else has changed since.

use super::{
    OperationId, WriteLock,
    disk::{self, Side, Slot},
    record::{self, State},
};
use crate::Result;

pub(super) fn all(lock: &WriteLock) -> Result<()> {
    let unsettled = record::unsettled(&*lock.vault.db()?)?;
    unsettled.into_iter().try_for_each(|id| one(lock, id).map(drop))
}

/// Returns whether the operation now counts as done.
pub(super) fn one(lock: &WriteLock, id: OperationId) -> Result<bool> {
    let mut db = lock.vault.db()?;
    let changes = record::changes_of(&db, id)?;
    let slots = Slot::all(lock.vault, id, &changes)?;
    let kept = match record::state(&db, id)? {
        State::Journalled => Vec::new(),
        State::Staged | State::Done => make_whole(&slots)?,
    };
    if !kept.contains(&true) {
        // Once the spares are gone, nothing else would tell that they were never swapped in.
        db.write_durably(|db| record::mark(db, id, State::Journalled))?;
        disk::tidy(&slots, Side::Before)?;
        db.write(|db| record::discard(db, id))?;
        return Ok(false);
    }
    disk::tidy(&slots, Side::After)?;
    db.write(|db| {
        for (slot, _) in slots.iter().zip(kept).filter(|(_, kept)| !kept) {
            record::drop_file(db, id, &slot.change.write.path)?;
        }
        record::finish(db, id)
    })?;
    Ok(true)
}

/// Completes the operation or takes it back, and returns which files keep its change. Only if files on both
/// sides of the cut were edited since is neither possible; what was written and edited then stays, on record.
fn make_whole(slots: &[Slot]) -> Result<Vec<bool>> {
    let mut found = Vec::new();
    for slot in slots {
        slot.hand_back()?;
        let holds = slot.holds()?;
        let written = holds.map_or_else(|| slot.was_swapped(), |side| Ok(side == Side::After))?;
        found.push((written, holds.is_none()));
    }
    let all_written = found.iter().all(|(written, _)| *written);
    let forward = all_written || (found.contains(&(true, true)) && !found.contains(&(false, true)));
    for (slot, (written, edited)) in slots.iter().zip(&mut found) {
        if !*edited && *written != forward {
            slot.turn_to(if forward { Side::After } else { Side::Before })?;
            *written = forward;
        }
    }
    Ok(found.into_iter().map(|(written, _)| written).collect())
}
