//! The journal's hands: staging a text beside its file, and swapping it in.
#![expect(clippy::disallowed_methods, reason = "the one place that writes in a vault")]

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, ErrorKind, Write as _},
    path::{Path, PathBuf},
};

use super::{JournalError, OperationId, record, step};
use crate::{Result, Vault, error::At, own_files, review::Write};

pub(super) struct FileChange {
    pub position: usize,
    pub write: Write,
    /// The folders above the file that exist only for its sake.
    pub new_folders: usize,
}

impl FileChange {
    pub fn plan(vault: &Vault, position: usize, write: Write) -> Result<Self> {
        let target = vault.locate(&write.path)?;
        // A rename would replace a read-only file without complaint.
        if target.metadata().is_ok_and(|about| about.permissions().readonly()) {
            return Err(JournalError::ReadOnly { path: write.path }.into());
        }
        let new_folders = match write.after {
            None => record::folders_made_for(&*vault.db()?, &write.path)?,
            Some(_) => target.ancestors().skip(1).take_while(|folder| !folder.exists()).count(),
        };
        Ok(Self { position, write, new_folders })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Side {
    Before,
    After,
}

/// A file of an operation, with the hidden file beside it through which its text comes and goes.
pub(super) struct Slot<'a> {
    pub change: &'a FileChange,
    target: PathBuf,
    spare: PathBuf,
}

impl<'a> Slot<'a> {
    pub fn all(vault: &Vault, id: OperationId, changes: &'a [FileChange]) -> Result<Vec<Self>> {
        let slot = |change: &'a FileChange| {
            let target = vault.locate(&change.write.path)?;
            // On Windows a rename would also give the file the case in which its path was written.
            let target = dunce::canonicalize(&target).unwrap_or(target);
            let spare = target.with_file_name(format!(".bib-{id}-{}.tmp", change.position));
            Ok(Self { change, target, spare })
        };
        changes.iter().map(slot).collect()
    }

    fn text(&self, side: Side) -> Option<&'a str> {
        let write = &self.change.write;
        if side == Side::Before { write.before.as_deref() } else { write.after.as_deref() }
    }

    /// Which of its two texts the file holds; `None` if someone else has changed it.
    pub fn holds(&self) -> Result<Option<Side>> {
        let bytes = read(&self.target).at(self.name())?;
        Ok([Side::Before, Side::After]
            .into_iter()
            .find(|side| bytes.as_deref() == self.text(*side).map(str::as_bytes)))
    }

    /// Whether a staged text was swapped in, even if the file was edited afterwards.
    pub fn was_swapped(&self) -> Result<bool> {
        let spare = read(&self.spare).at(self.name())?;
        Ok(spare.as_deref() != self.text(Side::After).map(str::as_bytes))
    }

    pub fn stage(&self) -> Result<()> {
        self.stage_in(&self.spare, Side::After).at(self.name())
    }

    pub fn swap(&self) -> Result<()> {
        self.swap_from(&self.spare, Side::After)
    }

    /// Stages and swaps in one go, leaving the first spare as evidence for `was_swapped`.
    pub fn turn_to(&self, side: Side) -> Result<()> {
        self.stage_in(&self.second_spare(), side).at(self.name())?;
        self.swap_from(&self.second_spare(), side)
    }

    fn second_spare(&self) -> PathBuf {
        self.spare.with_extension("2.tmp")
    }

    fn name(&self) -> &str {
        &self.change.write.path
    }

    fn stage_in(&self, spare: &Path, side: Side) -> io::Result<()> {
        remove(spare)?;
        let Some(text) = self.text(side) else { return Ok(()) };
        if let Some(folder) = self.target.parent() {
            fs::create_dir_all(folder)?;
        }
        step()?;
        // `create_new` follows no symbolic link that a cloned vault has planted under this name.
        let mut file = File::create_new(spare)?;
        if let Ok(original) = self.target.metadata() {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away; anybody else's copy is theirs, as with an editor.
                let _ = fchown(&file, Some(original.uid()), Some(original.gid()));
            }
            file.set_permissions(original.permissions())?;
        }
        step()?;
        file.write_all(text.as_bytes())?;
        step()?;
        file.sync_all()
    }

    fn swap_from(&self, spare: &Path, side: Side) -> Result<()> {
        let expected =
            self.text(if side == Side::After { Side::Before } else { Side::After }).map(str::as_bytes);
        let is_expected = |file: &Path| read(file).map(|bytes| bytes.as_deref() == expected);
        let swap = || {
            step()?;
            if !is_expected(&self.target)? {
                return Ok(false);
            }
            // An editor may save between that look and the rename, so what came out is looked at again.
            match (expected, self.text(side)) {
                (None, _) => rename_new(spare, &self.target),
                (Some(_), None) => {
                    rename(&self.target, spare)?;
                    Ok(is_expected(spare)? || rename(spare, &self.target).map(|()| false)?)
                }
                (Some(_), Some(_)) if exchange(spare, &self.target) => {
                    Ok(is_expected(spare)? || !exchange(spare, &self.target))
                }
                (Some(_), Some(_)) => rename(spare, &self.target).map(|()| true),
            }
        };
        if swap().at(self.name())? {
            return Ok(());
        }
        Err(JournalError::ChangedWhileWriting { path: self.change.write.path.clone() }.into())
    }
}

/// Makes the renames durable, and removes the spares and the folders that `side` has no use for.
pub(super) fn tidy(slots: &[Slot], side: Side) -> Result<()> {
    let folders: BTreeSet<&Path> = slots.iter().filter_map(|slot| slot.target.parent()).collect();
    for folder in folders {
        step().at(folder)?;
        // Windows and some network drives cannot sync a folder.
        let _ = File::open(folder).and_then(|folder| folder.sync_all());
    }
    for slot in slots {
        step()
            .and_then(|()| remove(&slot.spare))
            .and_then(|()| remove(&slot.second_spare()))
            .at(slot.name())?;
    }
    for slot in slots.iter().filter(|slot| slot.text(side).is_none()) {
        let mut made = slot.target.ancestors().skip(1).take(slot.change.new_folders);
        // This fails, as it should, on a folder that holds anything.
        let _ = made.try_for_each(fs::remove_dir);
    }
    Ok(())
}

fn read(file: &Path) -> io::Result<Option<Vec<u8>>> {
    unless_absent(own_files::once_let_go(|| fs::read(file)))
}

fn remove(file: &Path) -> io::Result<()> {
    unless_absent(own_files::once_let_go(|| fs::remove_file(file))).map(drop)
}

fn unless_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    own_files::once_let_go(|| fs::rename(from, to))
}

/// Renames unless `to` has come to exist.
fn rename_new(from: &Path, to: &Path) -> io::Result<bool> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        use rustix::fs::{CWD, RenameFlags, renameat_with};
        match renameat_with(CWD, from, CWD, to, RenameFlags::NOREPLACE) {
            Ok(()) => return Ok(true),
            Err(rustix::io::Errno::EXIST) => return Ok(false),
            Err(_) => {}
        }
    }
    rename(from, to).map(|()| true)
}

/// Swaps two files in one step, where the file system can.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> bool {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE).is_ok()
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> bool {
    false
}
