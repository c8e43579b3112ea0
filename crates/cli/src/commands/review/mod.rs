//! `bib propose` and `bib review`.

mod show;

use std::path::PathBuf;

use bib_core::{
    Result, Vault,
    cause::ProposalKind,
    review::{
        self, ApproveClearRequest, ApproveRequest, Choices, EditList, PreviewRequest, ProposalId,
        ProposalState, ProposeRequest, QueueRequest, RejectRequest, ReviewError, Rewording,
    },
};
use bib_text::VaultPath;

pub use self::show::show_outcome;
use crate::{
    context::Context,
    terminal::{self, count},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// See and decide the proposals that wait
    #[command(after_help = "Examples:
  bib review list
  bib review show 7
  bib review approve 7 --only 1,3
  bib review approve --clear
  bib review reject 7 --reason \"Designers don't run the tests\"")]
    Review {
        #[command(subcommand)]
        command: Option<Review>,
    },
    /// Propose your own edits to a page
    #[command(after_help = r#"Example:
  echo '[{"old_str": "at six", "new_str": "at seven"}]' > edits.json
  bib propose watering.md --edits edits.json"#)]
    Propose {
        file: VaultPath,
        /// A JSON list of {old_str, new_str}
        #[arg(long, value_name = "EDITS.json")]
        edits: PathBuf,
        /// One line on why
        #[arg(long)]
        reason: Option<String>,
    },
}

#[derive(clap::Subcommand)]
pub enum Review {
    /// List the proposals that wait
    List {
        /// Only those of one kind: edit, links, mirror, ingest, reconcile or fix
        #[arg(long, value_parser = terminal::parse_word::<ProposalKind>)]
        kind: Option<ProposalKind>,
        /// Only those that change this file
        #[arg(long)]
        page: Option<VaultPath>,
        /// List the rejected ones instead
        #[arg(long)]
        rejected: bool,
    },
    /// Show a proposal's diff and flags
    Show {
        id: ProposalId,
        #[command(flatten)]
        edits: EditChoices,
    },
    /// Apply a proposal as it was last shown, or every proposal with no flag
    Approve {
        #[arg(required_unless_present = "clear")]
        id: Option<ProposalId>,
        #[command(flatten)]
        edits: EditChoices,
        /// Confirm that a file may lose more than half of its text
        #[arg(long)]
        allow_shrink: bool,
        /// Every proposal with no flag that was never undone, as one step of the history
        #[arg(long, conflicts_with_all = ["id", "only", "except", "reword", "allow_shrink"])]
        clear: bool,
        /// With --clear: only those of one kind
        #[arg(long, conflicts_with = "id", value_parser = terminal::parse_word::<ProposalKind>)]
        kind: Option<ProposalKind>,
    },
    /// Reject a proposal; it is not offered again while its cause is unchanged
    Reject {
        id: ProposalId,
        /// A model is told this the next time it works on the same subject
        #[arg(long)]
        reason: Option<String>,
    },
    /// Put a rejected proposal back in the queue
    Reopen { id: ProposalId },
    /// Print what was applied and what still waits, as Markdown for a pull request
    Summary {
        /// Only what was applied from this time on, such as 2027-01-31T09:00:00Z; by default, the last 24 hours
        #[arg(long, value_name = "TIME")]
        since: Option<jiff::Timestamp>,
    },
}

/// Edits by the numbers that `bib review show` prints, from 1.
#[derive(clap::Args)]
pub struct EditChoices {
    /// Accept only these edits
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = edit_number, conflicts_with = "except")]
    only: Vec<usize>,
    /// Accept all but these edits
    #[arg(long, value_name = "N,N", value_delimiter = ',', value_parser = edit_number)]
    except: Vec<usize>,
    /// Write TEXT in place of edit N's new text
    #[arg(long, value_name = "N=TEXT", value_parser = rewording)]
    reword: Vec<Rewording>,
}

fn edit_number(typed: &str) -> Result<usize, &'static str> {
    typed
        .trim()
        .parse::<usize>()
        .ok()
        .and_then(|number| number.checked_sub(1))
        .ok_or("edits are numbered from 1")
}

fn rewording(typed: &str) -> Result<Rewording, &'static str> {
    let (number, text) = typed.split_once('=').ok_or("write it as N=TEXT")?;
    Ok(Rewording { edit: edit_number(number)?, new_str: text.to_owned(), old_str: None })
}

impl EditChoices {
    fn for_proposal(self, vault: &Vault, id: ProposalId) -> Result<Choices> {
        let mut choices = Choices { rejected: self.except, reworded: self.reword };
        if !self.only.is_empty() {
            let preview = review::preview(vault, PreviewRequest { id, choices: Choices::default() })?;
            if let Some(edit) = self.only.iter().find(|edit| **edit >= preview.total) {
                return Err(ReviewError::NoSuchEdit { id, edit: edit + 1 }.into());
            }
            let edits = preview.files.iter().flat_map(|file| &file.edits);
            let others = edits
                .filter(|edit| !edit.with.iter().chain([&edit.number]).any(|edit| self.only.contains(edit)));
            choices.rejected = others.map(|edit| edit.number).collect();
        }
        Ok(choices)
    }
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        let vault = cx.vault()?;
        match self {
            Self::Propose { file, edits, reason } => {
                let mut list = EditList::read(&edits)?;
                list.reason = reason.unwrap_or(list.reason);
                cx.show(&review::propose(&vault, ProposeRequest { path: file, list })?, |screen, outcome| {
                    show_outcome(screen, &vault, outcome);
                })
            }
            Self::Review { command: None } => {
                cx.show(&review::list(&vault, QueueRequest::default())?, show::queue)
            }
            Self::Review { command: Some(command) } => command.run(cx, &vault),
        }
    }
}

impl Review {
    fn run(self, cx: &Context, vault: &Vault) -> Result<()> {
        match self {
            Self::List { kind, page, rejected } => {
                let state = if rejected { ProposalState::Rejected } else { ProposalState::Waiting };
                cx.show(&review::list(vault, QueueRequest { kind, page, state })?, show::queue)
            }
            Self::Show { id, edits } => {
                let choices = edits.for_proposal(vault, id)?;
                cx.show(&review::show(vault, PreviewRequest { id, choices })?, show::preview)
            }
            Self::Approve { id: Some(id), edits, allow_shrink, .. } => {
                let request =
                    ApproveRequest { id, choices: edits.for_proposal(vault, id)?, seen: None, allow_shrink };
                cx.show(&review::approve(vault, request)?, |screen, approval| {
                    let pages: Vec<&str> = approval.pages.iter().map(VaultPath::as_str).collect();
                    screen.line(format!(
                        "Applied {} to {}.",
                        count(approval.edits_applied, "edit"),
                        pages.join(", ")
                    ));
                    screen.line_in(
                        terminal::FAINT,
                        format!("To take it back: bib undo {}", approval.operation),
                    );
                })
            }
            Self::Approve { id: None, kind, .. } => {
                let request = ApproveClearRequest { ids: None, kind };
                cx.show(&cx.job(|job| review::approve_clear(vault, request, job))?, show::bulk)
            }
            Self::Reject { id, reason } => {
                cx.show(&review::reject(vault, RejectRequest { id, reason })?, |screen, _| {
                    screen.line(format!("Rejected proposal {id}."));
                })
            }
            Self::Summary { since } => {
                let since =
                    since.unwrap_or_else(|| jiff::Timestamp::now() - jiff::SignedDuration::from_hours(24));
                let markdown = bib_core::summary::markdown(vault, since.as_millisecond())?;
                cx.show(&serde_json::json!({ "markdown": markdown }), |screen, _| {
                    _ = screen.line(markdown.trim_end())
                })
            }
            Self::Reopen { id } => cx.show(&review::reopen(vault, id)?, |screen, _| {
                screen.line(format!("Proposal {id} waits again."));
            }),
        }
    }
}
