//! The long work that the window started: its progress, its spend, and cancelling it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bib_core::{Job, job::Progress};
use serde::Serialize;
use tauri::{AppHandle, Manager, State};
use tauri_specta::Event;

use crate::failure::{Answer, off_thread};

#[derive(Default)]
pub struct Jobs(Mutex<Vec<Arc<Job>>>);

/// A job began, moved on or, with no progress, ended.
#[derive(Clone, Serialize, specta::Type, Event)]
pub struct JobReported {
    id: String,
    /// The command that started it, as the table in `commands.rs` names it.
    command: &'static str,
    progress: Option<Progress>,
}

impl Jobs {
    pub fn cancel_all(&self) {
        self.running().iter().for_each(|job| job.cancel());
    }

    fn running(&self) -> MutexGuard<'_, Vec<Arc<Job>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub async fn run<T: Send + 'static>(
    app: AppHandle,
    command: &'static str,
    work: impl FnOnce(&Job) -> Answer<T> + Send + 'static,
) -> Answer<T> {
    let report = move |app: &AppHandle, job: &Job, progress| {
        JobReported { id: job.id().to_owned(), command, progress }.emit(app).ok();
    };
    let job = Arc::new_cyclic(|job: &std::sync::Weak<Job>| {
        let (app, job) = (app.clone(), job.clone());
        Job::new(move |progress| job.upgrade().iter().for_each(|job| report(&app, job, Some(progress))))
    });
    app.state::<Jobs>().running().push(Arc::clone(&job));
    report(&app, &job, Some(Progress::default()));
    let worked = Arc::clone(&job);
    let answer = off_thread(move || work(&worked)).await;
    app.state::<Jobs>().running().retain(|other| !Arc::ptr_eq(other, &job));
    report(&app, &job, None);
    answer
}

/// The job stops after the item in hand, and answers with what it finished.
#[tauri::command]
#[specta::specta]
pub fn cancel_job(jobs: State<'_, Jobs>, id: String) {
    jobs.running().iter().filter(|job| job.id() == id).for_each(|job| job.cancel());
}
