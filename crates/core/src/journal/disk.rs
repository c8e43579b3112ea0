//! The journal's hands: staging a text beside its file, and swapping it in.
#![expect(clippy::disallowed_methods, reason = "the one place that writes in a vault")]

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, ErrorKind, Write as _},
    path::{Path, PathBuf},
    thread,
};

use bib_text::VaultPath;

use super::{JournalError, OperationId, record, step};
use crate::{Result, Vault, db::texts, error::At, own_files, review::Write};

pub(super) struct FileChange {
    pub position: usize,
    pub write: Write,
    /// The folders above the file that exist only for its sake.
    pub new_folders: usize,
}

impl FileChange {
    pub fn plan(vault: &Vault, position: usize, write: Write) -> Result<Self> {
        let target = vault.locate(&write.path)?;
        if is_read_only(&target) {
            return Err(JournalError::ReadOnly { path: write.path }.into());
        }
        let new_folders = match write.after {
            None => record::folders_made_for(&*vault.db()?, &write.path)?,
            Some(_) => target.ancestors().skip(1).take_while(|folder| !folder.exists()).count(),
        };
        Ok(Self { position, write, new_folders })
    }
}

/// A rename would replace such a file without complaint.
pub(crate) fn is_read_only(file: &Path) -> bool {
    file.metadata().is_ok_and(|about| about.permissions().readonly())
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
            let Write { path, after, .. } = &change.write;
            // The file itself may have become a symbolic link, which `holds` counts as someone else's change.
            let folder =
                VaultPath::new(path.folder()).map_or(Ok(vault.root().into()), |it| vault.locate(&it))?;
            let mut target = folder.join(path.file_name());
            if cfg!(windows) && !target.is_symlink() {
                // A rename would also give the file the case in which its path was written.
                target = dunce::canonicalize(&target).unwrap_or(target);
            }
            // Another user's journal, or that of a vault around this one, counts its operations alike.
            let mark = texts::hash([path.file_name(), after.as_deref().unwrap_or_default()].concat());
            let spare = folder.join(format!(".bib-{id}-{}-{}.tmp", change.position, &mark[..8]));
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
        self.side_in(&self.target).at(self.name())
    }

    fn side_in(&self, file: &Path) -> io::Result<Option<Side>> {
        let bytes = match unless_absent(file.symlink_metadata())? {
            Some(about) if !about.is_file() => return Ok(None),
            Some(_) => unless_absent(own_files::once_let_go(|| fs::read(file)))?,
            None => None,
        };
        let holds = |side: &Side| bytes.as_deref() == self.text(*side).map(str::as_bytes);
        Ok([Side::Before, Side::After].into_iter().find(holds))
    }

    /// Whether a staged text was swapped in, even if the file was edited afterwards.
    pub fn was_swapped(&self) -> Result<bool> {
        Ok(self.side_in(&self.spare).at(self.name())? != Some(Side::After))
    }

    /// Returns an editor's save that a swap took out, if the process died before it could do so.
    pub fn hand_back(&self) -> Result<()> {
        let is_astray = self.spare.exists() && self.side_in(&self.spare).at(self.name())?.is_none();
        if is_astray && self.holds()? == Some(Side::After) {
            self.swap_back(&self.spare, Side::After).at(self.name())?;
        }
        Ok(())
    }

    pub fn swap(&self) -> Result<()> {
        self.swap_from(&self.spare, Side::After)
    }

    /// Stages and swaps in one go, leaving the first spare as evidence for `was_swapped`.
    pub fn turn_to(&self, side: Side) -> Result<()> {
        let staged = self.stage_in(&self.second_spare(), side).at(self.name())?;
        staged.iter().try_for_each(File::sync_all).at(self.name())?;
        self.swap_from(&self.second_spare(), side)
    }

    fn second_spare(&self) -> PathBuf {
        self.spare.with_extension("2.tmp")
    }

    fn name(&self) -> &str {
        &self.change.write.path
    }

    /// Returns the file, which is yet to be synced.
    fn stage_in(&self, spare: &Path, side: Side) -> io::Result<Option<File>> {
        remove(spare)?;
        let Some(text) = self.text(side) else { return Ok(None) };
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
            copy_attributes(&self.target, &file);
            file.set_permissions(original.permissions())?;
        }
        step()?;
        file.write_all(text.as_bytes())?;
        step()?;
        Ok(Some(file))
    }

    fn swap_from(&self, spare: &Path, side: Side) -> Result<()> {
        let other = if side == Side::After { Side::Before } else { Side::After };
        let is_expected = |file: &Path| self.side_in(file).map(|found| found == Some(other));
        let swap = || {
            step()?;
            if !is_expected(&self.target)? {
                return Ok(false);
            }
            step()?;
            match (self.text(other), self.text(side)) {
                (None, _) => return rename_new(spare, &self.target),
                (Some(_), None) => rename(&self.target, spare)?,
                (Some(_), Some(_)) if exchange(spare, &self.target)? => {}
                (Some(_), Some(_)) => return rename(spare, &self.target).map(|()| true),
            }
            // An editor may save between that look and the rename, so what came out is looked at again.
            step()?;
            Ok(is_expected(spare)? || self.swap_back(spare, side).map(|()| false)?)
        };
        if unless_absent(swap()).at(self.name())? == Some(true) {
            return Ok(());
        }
        Err(JournalError::ChangedWhileWriting { path: self.change.write.path.clone() }.into())
    }

    /// Gives the file back the editor's save that is in `spare`, unless a later one has replaced `ours` already.
    fn swap_back(&self, spare: &Path, ours: Side) -> io::Result<()> {
        step()?;
        if self.text(ours).is_none() {
            return rename_new(spare, &self.target).map(drop);
        }
        if exchange(spare, &self.target)? && self.side_in(spare)? != Some(ours) {
            rename(spare, &self.target)?;
        }
        Ok(())
    }
}

/// Puts each new text on disk beside its file. A disk serves many syncs at once about as fast as one.
pub(super) fn stage(slots: &[Slot]) -> Result<()> {
    const SYNCED_AT_ONCE: usize = 32;
    slots.chunks(SYNCED_AT_ONCE).try_for_each(|slots| {
        thread::scope(|scope| {
            let mut syncs = Vec::new();
            for slot in slots {
                let staged = slot.stage_in(&slot.spare, Side::After).at(slot.name())?;
                let sync = move || staged.iter().try_for_each(File::sync_all).at(slot.name());
                syncs.push(thread::Builder::new().spawn_scoped(scope, sync).at(slot.name())?);
            }
            syncs.into_iter().try_for_each(|sync| sync.join().expect("a sync does not panic"))
        })
    })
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

fn remove(file: &Path) -> io::Result<()> {
    // A read-only disk refuses even to remove what is not there.
    let remove = || file.symlink_metadata().and_then(|_| fs::remove_file(file));
    unless_absent(own_files::once_let_go(remove)).map(drop)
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

/// Access lists and a file manager's tags are extended attributes. Some only the system may set.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn copy_attributes(from: &Path, to: &File) {
    use rustix::fs::{XattrFlags, fsetxattr, getxattr, listxattr};
    let [mut names, mut value] = [vec![0u8; 1 << 16], vec![0u8; 1 << 16]];
    let length = listxattr(from, &mut names[..]).unwrap_or(0);
    for name in names[..length].split(|byte| *byte == 0).filter(|name| !name.is_empty()) {
        if let Ok(length) = getxattr(from, name, &mut value[..]) {
            let _ = fsetxattr(to, name, &value[..length], XattrFlags::empty());
        }
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn copy_attributes(_: &Path, _: &File) {}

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

/// Swaps two files in one step. Returns whether the file system can.
#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<bool> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    match renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE) {
        Err(rustix::io::Errno::NOENT) => Err(ErrorKind::NotFound.into()),
        swapped => Ok(swapped.is_ok()),
    }
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<bool> {
    Ok(false)
}
