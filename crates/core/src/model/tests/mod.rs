//! The gate against the fake server.

mod caps;
mod faults;
mod replies;
mod secrets;

use bib_testkit::fake_model::{FakeModel, Reply};
use serde::Deserialize;
use serde_json::json;

use super::*;
use crate::{Error, Home, Job, Vault, own_files, settings::Provider};

#[derive(Debug, PartialEq, Deserialize, schemars::JsonSchema)]
struct Count {
    count: u32,
}

fn count(count: u32) -> Reply {
    Reply::json(json!({ "count": count }))
}

fn question(prompt: &str) -> Ask {
    Ask {
        purpose: Purpose::Links,
        subject: "page.md".to_owned(),
        system: "Count.".to_owned(),
        prompt: prompt.to_owned(),
        schema: schemars::schema_for!(Count).into(),
        max_tokens: 1_000,
    }
}

struct Bench {
    vault: Vault,
    model: FakeModel,
    _folder: tempfile::TempDir,
}

impl Bench {
    /// The model is Haiku 4.5, at $1 and $5 per million.
    fn new(provider: Provider, model: FakeModel) -> Self {
        let folder = tempfile::tempdir().unwrap();
        own_files::ensure_folder(&folder.path().join("vault")).unwrap();
        let vault =
            Vault::open(&Home::at(&folder.path().join("home")), &folder.path().join("vault")).unwrap();
        let bench = Self { vault, model, _folder: folder };
        bench.set(json!({"provider": provider, "url": bench.model.url(), "model": "claude-haiku-4-5"}));
        bench
    }

    fn queued(replies: impl IntoIterator<Item = Reply>) -> Self {
        let bench = Self::new(Provider::Anthropic, FakeModel::start());
        replies.into_iter().for_each(|reply| _ = bench.model.queue(reply));
        bench
    }

    fn set(&self, change: serde_json::Value) {
        change_settings(&self.vault, serde_json::from_value(change).unwrap()).unwrap();
    }

    fn gate<'a>(&'a self, job: &'a Job) -> Gate<'a> {
        Gate::open(&self.vault, job).unwrap().unwrap()
    }

    /// One question, in a run of its own.
    fn ask(&self, prompt: &str) -> Result<Answer<Count>, ModelError> {
        model_error(self.gate(&Job::default()).ask(&question(prompt)))
    }

    /// The newest first.
    fn calls(&self) -> Vec<CallSummary> {
        list_calls(&self.vault, CallsRequest::default()).unwrap().calls
    }

    fn spent(&self) -> f64 {
        spend(&self.vault).unwrap().today_usd
    }
}

fn model_error<T>(result: crate::Result<T>) -> Result<T, ModelError> {
    result.map_err(|error| match error {
        Error::Model(error) => error,
        other => panic!("{other}"),
    })
}

fn code(error: &ModelError) -> String {
    json!(error)["code"].as_str().unwrap().to_owned()
}

#[track_caller]
fn assert_dollars(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-9, "${found}, not ${expected}");
}
