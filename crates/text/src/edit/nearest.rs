//! The text that a failed anchor most resembles. It is shown, never applied.

use std::collections::HashSet;

use serde::Serialize;

use crate::lines;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, specta::Type, schemars::JsonSchema)]
pub struct Nearest {
    pub line: u32,
    pub text: String,
}

/// The run of lines, as many as the anchor has, that shares the most letter triples with it.
pub fn nearest(text: &str, anchor: &str) -> Option<Nearest> {
    const LEAST_SHARE: f64 = 0.25;
    let wanted: HashSet<&[u8]> = anchor.as_bytes().windows(3).collect();
    let lines = lines::split(text);
    let shared: Vec<usize> = lines
        .iter()
        .map(|line| {
            line.as_bytes().windows(3).filter(|triple| wanted.contains(triple)).collect::<HashSet<_>>().len()
        })
        .collect();
    let height = anchor.trim().lines().count().clamp(1, lines.len().max(1));
    let (mut hits, mut length, mut best) = (0, 0, (LEAST_SHARE, None));
    for end in 0..lines.len() {
        (hits, length) = (hits + shared[end], length + lines[end].len());
        let Some(start) = (end + 1).checked_sub(height) else { continue };
        // An anchor may quote a small part of a long line, so extra length weighs less than missing text.
        let share = hits as f64 / (anchor.len() as f64 + 0.1 * length.saturating_sub(anchor.len()) as f64);
        if share > best.0 {
            best = (share, Some(start));
        }
        (hits, length) = (hits - shared[start], length - lines[start].len());
    }
    let start = best.1?;
    Some(Nearest {
        line: start as u32 + 1,
        text: lines::content(&lines[start..start + height].concat()).to_owned(),
    })
}
