//! What differs between two trees, by object id alone.

use std::cmp::Ordering;

use gix::objs::tree::{EntryRef, name_order};

use super::{ObjectId, Reader};
use crate::Result;

/// No file system nests deeper, and a crafted tree must not overflow the stack.
const DEEPEST: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryKind {
    File,
    Executable,
    Symlink,
    Submodule,
    Folder,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeEntry {
    pub id: ObjectId,
    pub kind: EntryKind,
}

/// A file that was added (no `before`), deleted (no `after`) or changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TreeChange {
    pub path: String,
    pub before: Option<TreeEntry>,
    pub after: Option<TreeEntry>,
}

impl From<&EntryRef<'_>> for TreeEntry {
    fn from(entry: &EntryRef<'_>) -> Self {
        use gix::objs::tree::EntryKind as Git;
        let kind = match entry.mode.kind() {
            Git::Blob => EntryKind::File,
            Git::BlobExecutable => EntryKind::Executable,
            Git::Link => EntryKind::Symlink,
            Git::Commit => EntryKind::Submodule,
            Git::Tree => EntryKind::Folder,
        };
        Self { id: entry.oid.to_owned(), kind }
    }
}

impl Reader<'_> {
    /// The file or folder at `path` in a tree.
    pub fn entry(&self, tree: ObjectId, path: &str) -> Result<Option<TreeEntry>> {
        let mut found = TreeEntry { id: tree, kind: EntryKind::Folder };
        for part in path.split('/') {
            if found.kind != EntryKind::Folder {
                return Ok(None);
            }
            let tree = self.checked(self.git.find_tree(found.id))?;
            let entries = self.checked(tree.decode())?.entries;
            let Some(entry) = entries.iter().find(|entry| entry.filename == part) else { return Ok(None) };
            found = entry.into();
        }
        Ok(Some(found))
    }

    /// The files that differ, in git's order. `None` is the empty tree. `enter` is asked about each folder.
    pub fn changes(
        &self,
        before: Option<ObjectId>,
        after: Option<ObjectId>,
        enter: &dyn Fn(&str) -> bool,
    ) -> Result<Vec<TreeChange>> {
        let mut changes = Vec::new();
        self.compare("", [before, after], enter, &mut changes)?;
        Ok(changes)
    }

    fn compare(
        &self,
        folder: &str,
        ids: [Option<ObjectId>; 2],
        enter: &dyn Fn(&str) -> bool,
        changes: &mut Vec<TreeChange>,
    ) -> Result<()> {
        if folder.matches('/').count() > DEEPEST {
            return Ok(());
        }
        let [before, after] =
            ids.map(|id| id.map_or(Ok(self.git.empty_tree()), |id| self.checked(self.git.find_tree(id))));
        let (before, after) = (before?, after?);
        let mut before = self.checked(before.decode())?.entries.into_iter().peekable();
        let mut after = self.checked(after.decode())?.entries.into_iter().peekable();
        loop {
            let order = match (before.peek(), after.peek()) {
                (None, None) => return Ok(()),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some(old), Some(new)) => {
                    name_order(old.filename, old.mode.is_tree(), new.filename, new.mode.is_tree())
                }
            };
            let (old, new) = (before.next_if(|_| order.is_le()), after.next_if(|_| order.is_ge()));
            let Some(named) = new.as_ref().or(old.as_ref()).filter(|_| old != new) else { continue };
            let path = format!("{folder}{}", named.filename);
            let [old, new] = [&old, &new].map(|entry| entry.as_ref().map(TreeEntry::from));
            if !named.mode.is_tree() {
                changes.push(TreeChange { path, before: old, after: new });
            } else if enter(&path) {
                let ids = [old, new].map(|entry| entry.map(|entry| entry.id));
                self.compare(&format!("{path}/"), ids, enter, changes)?;
            }
        }
    }
}
