//! How much a change of code amounts to, once spacing, comments, imports and moves are taken out.
//!
//! Lines are counted, not aligned: that is linear in a file's size, and it is blind to moves for free.

use std::hash::Hash;

use foldhash::HashMap;

use super::syntax::Syntax;

/// How much more often each item occurs after than before.
type Balance<T> = HashMap<T, i32>;

#[derive(Default)]
pub struct Substance {
    /// Whether anything but spacing changed.
    pub changes_text: bool,
    /// Whether anything but spacing, comments and imports changed.
    pub changes_code: bool,
    lines: Balance<String>,
    surface: Balance<String>,
}

impl Substance {
    /// Counts one file in. It returns a hash of the lines that came and went, which a rebase keeps, unless
    /// there are none.
    pub fn add(&mut self, path: &str, before: &str, after: &str) -> Option<blake3::Hash> {
        if squeezed(before).eq(squeezed(after)) {
            return None;
        }
        self.changes_text = true;
        let syntax = Syntax::of(path);
        let [before, after]: [Vec<&str>; 2] = [before, after].map(|text| syntax.code(text).collect());
        let (mut before, mut after) = (&before[..], &after[..]);
        while let ([old, earlier @ ..], [new, later @ ..]) = (before, after)
            && old == new
        {
            (before, after) = (earlier, later);
        }
        while let ([earlier @ .., old], [later @ .., new]) = (before, after)
            && old == new
        {
            (before, after) = (earlier, later);
        }
        if before.iter().flat_map(|line| squeezed(line)).eq(after.iter().flat_map(|line| squeezed(line))) {
            return None;
        }
        self.changes_code = true;

        let signed = before.iter().map(|line| (*line, -1)).chain(after.iter().map(|line| (*line, 1)));
        let mut changed: Vec<(&str, i32)> = balance(signed).into_iter().filter(|(_, by)| *by != 0).collect();
        changed.sort_unstable();
        let mut hash = blake3::Hasher::new();
        for (line, by) in &changed {
            hash.update(line.as_bytes()).update(b"\n").update(&by.to_le_bytes());
            *self.lines.entry(line.split_whitespace().collect()).or_default() += by;
            syntax.surface(line).for_each(|name| *self.surface.entry(name.to_owned()).or_default() += by);
        }
        (!changed.is_empty()).then(|| hash.finalize())
    }

    /// Lines of code added plus those removed.
    pub fn lines(&self) -> u32 {
        self.lines.values().map(|by| by.unsigned_abs()).sum()
    }

    /// Whether a public name or a command-line option comes or goes.
    pub fn changes_surface(&self) -> bool {
        self.surface.values().any(|by| *by != 0)
    }

    pub fn changes_only_versions(&self) -> bool {
        let changed = || self.lines.iter().filter(|(_, by)| **by != 0);
        let is_version = |line: &str| {
            let mut numbers = line.split(|c: char| !c.is_ascii_digit() && c != '.');
            line.to_lowercase().contains("version")
                && numbers.any(|number| number.trim_matches('.').contains('.'))
        };
        let without_digits =
            changed().map(|(line, by)| (line.replace(|c: char| c.is_ascii_digit(), ""), *by));
        changed().all(|(line, _)| is_version(line)) && balance(without_digits).values().all(|by| *by == 0)
    }
}

fn balance<T: Hash + Eq>(items: impl Iterator<Item = (T, i32)>) -> Balance<T> {
    let mut balance = Balance::default();
    items.for_each(|(item, by)| *balance.entry(item).or_default() += by);
    balance
}

/// Formatters also add and drop commas when they wrap a list.
fn squeezed(text: &str) -> impl Iterator<Item = u8> {
    text.trim_start_matches('\u{feff}').bytes().filter(|byte| !byte.is_ascii_whitespace() && *byte != b',')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn code_that_moves_between_files_cancels_out() {
        let mut substance = Substance::default();
        substance.add("a.rs", "pub fn a() {}\npub fn b() {}\n", "pub fn a() {}\n");
        assert!(substance.changes_surface());
        substance.add("b.rs", "", "// Moved here.\n    pub fn b() {}\n");
        assert_eq!((substance.lines(), substance.changes_surface()), (0, false));
    }

    #[test]
    fn the_hash_ignores_what_stands_around_a_change() {
        let hash = |before, after| Substance::default().add("a.rs", before, after).unwrap();
        assert_eq!(
            hash("a();\nb();\n", "a();\nc();\n"),
            hash("z();\r\nb();\r\ny();", "z();\r\nc();\r\ny();")
        );
        assert_ne!(hash("b();\n", "c();\n"), hash("c();\n", "b();\n"));
    }

    #[test]
    fn commenting_code_out_is_a_change() {
        let mut substance = Substance::default();
        substance.add("a.js", "check();\nrun();\n", "/*\ncheck();\n*/\nrun();\n");
        assert_eq!(substance.lines(), 1);
    }
}
