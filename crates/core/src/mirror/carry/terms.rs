//! Noticing that a change reaches further in the mirror than it did in the source.

use foldhash::{HashMap, HashSet};

use crate::mirror::{
    align::Twin,
    changes::Hunk,
    doc::{Doc, Line, Shape},
};

/// The names from code that the source no longer uses at all, each with the mirror's own lines that hold it.
pub struct Retired<'a>(HashMap<&'a str, Vec<usize>>);

impl<'a> Retired<'a> {
    pub fn find([old, new, mirror]: [&Doc<'a>; 3], twins: &[Option<Twin>], hunks: &[Hunk]) -> Self {
        let removed = hunks.iter().flat_map(|hunk| &old.lines[hunk.old.clone()]);
        let mut retired: HashMap<&str, Vec<usize>> =
            removed.flat_map(code_names).map(|name| (name, Vec::new())).collect();
        if !retired.is_empty() {
            names(new.text).for_each(|name| _ = retired.remove(name));
        }
        if !retired.is_empty() {
            let twinned: HashSet<usize> =
                twins.iter().flatten().filter(|twin| twin.sure).map(|twin| twin.line).collect();
            for at in mirror.solid.iter().filter(|at| !twinned.contains(*at)) {
                for name in names(mirror.lines[*at].text) {
                    retired.get_mut(name).into_iter().for_each(|lines| lines.push(*at));
                }
            }
        }
        Self(retired)
    }

    /// The mirror's own lines that use a name which went with the `removed` lines.
    pub fn mentions(&self, removed: &[Line<'a>]) -> Vec<usize> {
        const MOST: usize = 20;
        let lines = removed.iter().flat_map(code_names).filter_map(|name| self.0.get(name)).flatten();
        lines.copied().take(MOST).collect()
    }
}

const JOINERS: [char; 4] = ['.', '_', '-', ':'];

fn names(text: &str) -> impl Iterator<Item = &str> {
    let parts = text.split(|c: char| !c.is_ascii_alphanumeric() && !JOINERS.contains(&c));
    parts
        .map(|part| part.trim_matches(JOINERS))
        .filter(|name| name.len() >= 4 && name.contains(char::is_alphabetic))
}

/// A code span that is one name, and the compound names of a code block, whose plain words are any program's.
fn code_names<'a>(line: &Line<'a>) -> Vec<&'a str> {
    if matches!(line.shape, Shape::Code | Shape::Fence) {
        return names(line.text).filter(|name| name.contains(JOINERS)).collect();
    }
    line.text.split('`').skip(1).step_by(2).filter(|span| !span.contains(' ')).flat_map(names).collect()
}
