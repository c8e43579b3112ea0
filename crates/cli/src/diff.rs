//! Diffs for the terminal.

use anstyle::Style;
use bib_text::diff::{Block, Line};

use crate::terminal::{BAD, FAINT, GOOD, Screen};

const CONTEXT: usize = 2;

/// Shows changed lines with their changed words marked, and a little of what surrounds them. `label` may write
/// something above each change, given the edits that made it, and says whether to show that change.
pub fn show(screen: &mut Screen, blocks: &[Block], mut label: impl FnMut(&mut Screen, &[usize]) -> bool) {
    for (at, block) in blocks.iter().enumerate() {
        match block {
            Block::Same { old_start, lines, heading, .. } => {
                let is_last = at + 1 == blocks.len();
                let head = if at == 0 { 0 } else { CONTEXT.min(lines.len()) };
                let tail = if is_last { lines.len() } else { lines.len().saturating_sub(CONTEXT).max(head) };
                let context = |screen: &mut Screen, range: std::ops::Range<usize>| {
                    for at in range {
                        screen.line_in(FAINT, format!("{:>5}   {}", *old_start as usize + at, lines[at]));
                    }
                };
                context(screen, 0..head);
                if tail > head && !is_last {
                    screen.line_in(
                        FAINT,
                        format!("    ⋯   {}", heading.as_deref().unwrap_or_default()).trim_end(),
                    );
                }
                context(screen, tail..lines.len());
            }
            Block::Changed { rows, edits } => {
                if label(screen, edits) {
                    rows.iter()
                        .filter_map(|row| row.old.as_ref())
                        .for_each(|old| line(screen, BAD, '-', old));
                    rows.iter()
                        .filter_map(|row| row.new.as_ref())
                        .for_each(|new| line(screen, GOOD, '+', new));
                }
            }
        }
    }
}

/// Shows every change, with no labels.
pub fn show_all(screen: &mut Screen, blocks: &[Block]) {
    show(screen, blocks, |_, _| true);
}

fn line(screen: &mut Screen, style: Style, sign: char, line: &Line) {
    screen.styled(FAINT, format!("{:>5} ", line.number)).styled(style, format!("{sign} "));
    for segment in &line.segments {
        screen.styled(if segment.changed { style.bold().underline() } else { style }, &segment.text);
    }
    screen.line("");
}
