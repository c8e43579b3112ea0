//! Finding the place in the mirror for lines that the source added.

use std::ops::Range;

use super::{Carrier, Region, Regions};
use crate::mirror::{OpenReason, changes::Hunk, doc::Shape};

/// What borders on an insertion in the source.
#[derive(Clone, Copy)]
struct Border {
    /// `None` at the start or the end of the source.
    line: Option<usize>,
    /// Where the gap beside its twin begins or ends in the mirror.
    edge: Option<usize>,
    sure: bool,
    /// The blank lines between it and the insertion.
    blanks: usize,
    /// No blank line parts it from the inserted text, as in a list or a table.
    attached: bool,
}

impl Carrier<'_> {
    /// For a hunk that removes nothing but blank lines.
    pub(super) fn insert(&self, hunk: &Hunk) -> Regions {
        let (above, below) = self.borders(hunk);
        let gap =
            above.edge.zip(below.edge).map(|(start, end)| start..end).filter(|gap| gap.start <= gap.end);
        let own_lines = gap.clone().filter(|gap| !self.mirror.solid_in(gap).is_empty());
        let closed = gap.filter(|_| own_lines.is_none() && (above.sure || below.sure));
        let same_spacing =
            closed.as_ref().filter(|gap| gap.len() == above.blanks + hunk.old.len() + below.blanks);
        let same_lines = same_spacing.map(|gap| gap.start + above.blanks..gap.end - below.blanks);
        let Some(&first) = self.new.solid_in(&hunk.new).first() else {
            // Spacing alone says nothing, so a mirror that is spaced in its own way stays so.
            return Ok(Vec::from_iter(
                same_lines.map(|lines| Region { lines, new: self.new_lines(hunk, None) }),
            ));
        };
        self.check_new_text(hunk)?;
        self.check_not_there(hunk, own_lines.as_ref().unwrap_or(&(0..0)))?;
        let lines = match (same_lines, closed) {
            (Some(lines), _) => lines,
            (_, Some(gap)) if below.attached && !above.attached => gap.end..gap.end,
            (_, Some(gap)) => at(gap.end.min(gap.start + above.blanks)),
            _ => match self.beside_one(first, above, below)? {
                place if self.has_like_line_near(hunk, place) => return Err(OpenReason::MayBeThere),
                place => at(place),
            },
        };
        let model = [above, below].into_iter().find(|border| border.attached).or(Some(above));
        let model = model.and_then(|border| border.line.filter(|_| border.sure));
        let restyled = model.and_then(|line| Some((line, self.twins[line]?))).is_some_and(|(line, twin)| {
            let (ours, theirs) = (&self.old.lines[line], &self.mirror.lines[twin.line]);
            let is_sibling = ours.shape == self.new.lines[first].shape && !ours.is_heading();
            let bullets = [ours, theirs].map(|line| line.text.trim_start().chars().next());
            is_sibling
                && (ours.shape != theirs.shape || (ours.shape == Shape::Item && bullets[0] != bullets[1]))
        });
        if restyled {
            return Err(OpenReason::Diverged);
        }
        let model = model.filter(|_| !self.new.lines[first].is_heading());
        Ok(vec![Region { lines, new: self.new_lines(hunk, model) }])
    }

    fn borders(&self, hunk: &Hunk) -> (Border, Border) {
        let (above, below) = self.old.neighbours(&hunk.old);
        let added = &self.new.lines[hunk.new.clone()];
        let border = |line: Option<usize>, end, past, blanks, touches: bool| {
            let twin = line.and_then(|line| self.twins[line]);
            Border {
                line,
                edge: if line.is_some() { twin.map(|twin| twin.line + past) } else { Some(end) },
                sure: twin.is_some_and(|twin| twin.sure),
                blanks,
                attached: line.is_some() && blanks == 0 && touches,
            }
        };
        let blanks_above = hunk.old.start - above.map_or(0, |line| line + 1);
        let blanks_below = below.unwrap_or(self.old.lines.len()) - hunk.old.end;
        (
            border(above, 0, 1, blanks_above, added.first().is_some_and(|line| !line.is_blank())),
            border(
                below,
                self.mirror.lines.len(),
                0,
                blanks_below,
                added.last().is_some_and(|line| !line.is_blank()),
            ),
        )
    }

    /// The place when the two borders do not meet in the mirror: beside the one that the new text belongs to.
    fn beside_one(&self, first: usize, above: Border, below: Border) -> Result<usize, OpenReason> {
        let lines = &self.mirror.lines;
        let is_blank = |line: &usize| lines[*line].is_blank();
        let after_above = above.edge.filter(|_| above.sure).filter(|edge| {
            // The twin must end there, and not run on in the mirror's own words.
            let runs_on = lines.get(*edge).is_some_and(|next| next.shape == Shape::Text);
            !runs_on && (above.attached || lines.get(*edge).is_none_or(|next| next.is_blank()))
        });
        let after_above = after_above
            .map(|edge| edge + (edge..lines.len()).take(above.blanks).take_while(is_blank).count());
        let before_below = below.edge.filter(|_| below.sure || (below.line.is_none() && above.sure));
        let before_below =
            before_below.map(|edge| edge - (0..edge).rev().take(below.blanks).take_while(is_blank).count());
        let place = if self.new.lines[first].is_heading() {
            // Anywhere but at the end of a section, a heading would adopt the mirror's own text.
            let ends_section = |place: &usize| {
                self.mirror.neighbours(&at(*place)).1.is_none_or(|next| lines[next].is_heading())
            };
            [after_above, before_below].into_iter().flatten().find(ends_section)
        } else if below.attached && !above.attached || above.line.is_none() {
            before_below
        } else if self.tongues.translated && !above.attached {
            None
        } else {
            after_above.or(before_below.filter(|_| below.attached))
        };
        place.ok_or(if above.sure || below.sure { OpenReason::Unsure } else { OpenReason::NoSuchPart })
    }
}

fn at(line: usize) -> Range<usize> {
    line..line
}
