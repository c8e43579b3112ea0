//! An entry of a page's `sources`, read as a path of a repository.

use crate::resolve;

/// An entry in three parts, so that its path can change and the rest stay as it was written.
#[derive(Debug, PartialEq, Eq)]
pub struct Citation<'a> {
    lead: &'a str,
    path: &'a str,
    /// A line number, an anchor, a remark or a closing mark.
    tail: &'a str,
}

impl<'a> Citation<'a> {
    pub fn parse(entry: &'a str) -> Self {
        let rest = entry.trim_start_matches(['`', '[', '/']).trim_start_matches("./");
        let closer = if entry.starts_with('[') { rest.find(['|', ']']) } else { None };
        let end = [rest.find(['`', '#', ':']), rest.find(" ("), closer].into_iter().flatten().min();
        let path = rest[..end.unwrap_or(rest.len())].trim_end_matches(['/', '\\']);
        Self { lead: &entry[..entry.len() - rest.len()], path, tail: &rest[path.len()..] }
    }

    pub fn path(&self) -> &'a str {
        self.path
    }

    /// What it may mean, each with the folder that it is then counted from: the repository's root, or the vault.
    pub fn readings<'p>(
        &self,
        vault_prefix: Option<&'p str>,
    ) -> impl Iterator<Item = (&'p str, String)> + use<'p> {
        let vault =
            vault_prefix.map(|prefix| prefix.trim_end_matches('/')).filter(|folder| !folder.is_empty());
        let path = self.path.replace('\\', "/");
        let bases = [Some(""), vault].into_iter().flatten();
        bases
            .filter_map(move |base| Some((base, resolve::join(base, &path).filter(|path| !path.is_empty())?)))
    }

    pub fn pointing_at(&self, base: &str, path: &str) -> String {
        let relative = if base.is_empty() { path.to_owned() } else { resolve::relative(base, path) };
        format!("{}{relative}{}", self.lead, self.tail)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_path_of_an_entry_changes() {
        for (entry, moved) in [
            ("src/a.rs", "lib/b.rs"),
            ("./src/a.rs:12", "./lib/b.rs:12"),
            ("`src/a.rs#L3`", "`lib/b.rs#L3`"),
            ("src\\a.rs (the parser)", "lib/b.rs (the parser)"),
            ("[[src/a.rs|parser]]", "[[lib/b.rs|parser]]"),
            ("../src/a.rs", "../lib/b.rs"),
        ] {
            let citation = Citation::parse(entry);
            let (base, _) =
                citation.readings(Some("wiki/")).find(|(_, path)| path == "src/a.rs").expect(entry);
            assert_eq!(citation.pointing_at(base, "lib/b.rs"), moved);
        }
        assert_eq!(Citation::parse("app/[id]/page.tsx").path, "app/[id]/page.tsx");
    }
}
