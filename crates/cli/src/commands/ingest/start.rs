//! The first run's question.

use std::io::{self, IsTerminal};

use bib_core::ingest::IngestStart;

use crate::terminal::{PLAIN, Screen};

pub fn can_ask() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// `None` if nothing is typed.
pub fn ask(repository: &str) -> Option<IngestStart> {
    let mut screen = Screen::default();
    screen.line(format!("This is the first run on {repository}. Where should it start?"));
    screen.styled(PLAIN, "A number of recent commits (0 for only future ones), a revision, or \"all\": ");
    screen.print(anstream::stderr());
    understand(&io::stdin().lines().next()?.ok()?)
}

fn understand(typed: &str) -> Option<IngestStart> {
    let typed = typed.trim();
    match typed.parse() {
        // Seven digits are more likely the start of a commit's id.
        Ok(count) if typed.len() < 7 => Some(IngestStart::Last(count)),
        _ if typed.eq_ignore_ascii_case("all") => Some(IngestStart::All),
        _ => (!typed.is_empty()).then(|| IngestStart::Since(typed.to_owned())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_answer_is_a_count_a_revision_or_all() {
        assert_eq!(understand(" 20\r"), Some(IngestStart::Last(20)));
        assert_eq!(understand("1234567"), Some(IngestStart::Since("1234567".to_owned())));
        assert_eq!((understand("All"), understand("")), (Some(IngestStart::All), None));
    }
}
