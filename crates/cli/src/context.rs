//! What every subcommand needs: the vault, a job with a progress bar, and a way to answer.

use std::{cell::Cell, io::Write, path::PathBuf};

use bib_core::{Error, Home, Job, Result, Vault, journal::JournalError};
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use serde::Serialize;

use crate::terminal::{self, Screen};

pub struct Context {
    folder: PathBuf,
    json: bool,
    status: Cell<u8>,
}

impl Context {
    pub fn new(folder: PathBuf, json: bool) -> Self {
        Self { folder, json, status: Cell::new(0) }
    }

    pub fn vault(&self) -> Result<Vault> {
        Vault::open(&Home::from_env()?, &self.folder)
    }

    /// Runs long work, with a progress bar on standard error if that is a terminal.
    pub fn job<T>(&self, work: impl FnOnce(&Job) -> Result<T>) -> Result<T> {
        let target = if self.json { ProgressDrawTarget::hidden() } else { ProgressDrawTarget::stderr() };
        let style =
            ProgressStyle::with_template("{prefix} {bar:30} {pos}/{len} {msg}").expect("a valid template");
        let bar = ProgressBar::with_draw_target(None, target).with_style(style);
        let shown = bar.clone();
        let done = work(&Job::new(move |progress| {
            shown.set_length(progress.total as u64);
            shown.set_position(progress.done as u64);
            shown.set_prefix(format!("{:?}", progress.step));
            if progress.tokens > 0 {
                shown.set_message(terminal::dollars(progress.cost_usd));
            }
        }));
        bar.finish_and_clear();
        done
    }

    /// Prints `answer` as JSON, or else lets `for_people` describe it.
    pub fn show<T: Serialize>(&self, answer: &T, for_people: impl FnOnce(&mut Screen, &T)) -> Result<()> {
        if self.json {
            print_json(answer);
        } else {
            let mut screen = Screen::default();
            for_people(&mut screen, answer);
            screen.print(anstream::stdout());
        }
        Ok(())
    }

    /// Makes the exit status 1 if a check found problems.
    pub fn check(&self, passed: bool) {
        self.status.set(self.status.get().max(u8::from(!passed)));
    }

    pub fn status(&self) -> u8 {
        self.status.get()
    }

    pub fn report(&self, error: &Error) {
        if self.json {
            print_json(&serde_json::json!({ "error": error, "message": error.to_string() }));
        }
        self.fail(error);
    }

    /// Makes the exit status 2, for a run that had a report to show all the same.
    pub fn fail(&self, error: &Error) {
        self.status.set(2);
        let mut screen = Screen::default();
        screen.styled(terminal::BAD, "error: ").line(error);
        if let Error::Journal(JournalError::UndoConflict { conflicts, others, .. }) = error {
            for conflict in conflicts {
                screen
                    .line_in(terminal::STRONG, format!("Line {}, as it was written:", conflict.line))
                    .line(&conflict.written);
                screen.line_in(terminal::STRONG, "As it is now:").line(&conflict.now);
                screen.line_in(terminal::STRONG, "As undo would make it:").line(&conflict.before);
            }
            if *others > 0 {
                screen.line("To undo the rest of the run, add --skip-conflicts.");
            }
        }
        screen.print(anstream::stderr());
    }
}

fn print_json(answer: &impl Serialize) {
    let mut json = serde_json::to_vec(answer).expect("answers have string keys");
    json.push(b'\n');
    print(&json);
}

/// Prints output that is meant for another program.
pub fn print(bytes: &[u8]) {
    // A reader such as `head` may have left, and there is nobody else to tell.
    let _ = std::io::stdout().write_all(bytes);
}
