//! What was applied and what still waits, as Markdown for a pull request.

use std::fmt::Write;

use bib_text::lines;

use crate::{
    Result, Vault,
    clock::Millis,
    db,
    review::{self, Proposal, ProposalState},
};

/// GitHub refuses a description of more than 65,536 characters.
const MOST_LISTED: usize = 100;

/// Covers what was applied, and what was spent, from `since` on.
pub fn markdown(vault: &Vault, since: Millis) -> Result<String> {
    let (mut applied, mut spent) = (Vec::new(), 0.0);
    if vault.has_db() {
        let db = vault.db()?;
        let sql = "SELECT id FROM proposals WHERE state = 'applied' AND decided_at >= ?1 ORDER BY id";
        applied = db::rows(&db, sql, [since], |row| row.get(0))?
            .into_iter()
            .map(|id| review::get(vault, id))
            .collect::<Result<_>>()?;
        spent =
            db.query_row("SELECT total(cost_usd) FROM calls WHERE time >= ?1", [since], |row| row.get(0))?;
    }
    let mut text = String::new();
    section(&mut text, "Applied", &applied);
    section(&mut text, "Waiting for a person", &review::stored(vault, None, ProposalState::Waiting)?);
    let _ = writeln!(text, "Model calls cost ${spent:.4}.");
    Ok(text)
}

fn section(text: &mut String, title: &str, proposals: &[Proposal]) {
    let _ = writeln!(text, "## {title}: {}\n", proposals.len());
    for proposal in proposals.iter().take(MOST_LISTED) {
        let pages: Vec<String> =
            proposal.draft.changes.iter().take(3).map(|change| literal(change.path())).collect();
        let _ = writeln!(text, "- {}: {}", pages.join(", "), literal(&proposal.draft.reason));
        if let Some(gravest) = proposal.flags().first() {
            let _ = writeln!(text, "  - {}", literal(&gravest.to_string()));
        }
    }
    if proposals.len() > MOST_LISTED {
        let _ = writeln!(text, "- and {} more", proposals.len() - MOST_LISTED);
    }
    text.push_str(if proposals.is_empty() { "" } else { "\n" });
}

/// In a code span, a model's words can neither mention anybody, close an issue nor load an image.
fn literal(text: &str) -> String {
    format!("`{}`", lines::excerpt(text).replace('`', "'").replace(char::is_control, ""))
}
