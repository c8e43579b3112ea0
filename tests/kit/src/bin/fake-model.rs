//! `fake-model [SCRIPT.json]`: the fake model server, for tests that are not written in Rust.
//!
//! It prints its URL on one line and runs until it is killed. Use it with `BIB_PROVIDER=anthropic`,
//! `BIB_BASE_URL=<that URL>` and `BIB_API_KEY=dummy-key-of-the-fake-model`; any other key gets a 401.
//!
//! A script is a JSON list of replies. A request takes the first that fits it, and gets a 400 if none does.
//!
//! | Field | Meaning |
//! |---|---|
//! | `json`, `text`, `status` or `fault` | The reply. Faults: `cut_off`, `refusal`, `prose`, `silence`. |
//! | `when` | Only for a request whose body holds this text |
//! | `always` | If true, the reply is not used up |
//! | `delay_ms` | How long it takes |
//! | `usage` | `[input, output]`, the tokens to report |
//!
//! `POST /fake/queue` adds a script, `POST /fake/reset` forgets all replies and requests, and
//! `GET /fake/requests` answers `[{path, system, prompt}]`.

use bib_testkit::fake_model::{FakeModel, Reply};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let model = FakeModel::start();
    if let Some(file) = std::env::args_os().nth(1) {
        for reply in Reply::script(&serde_json::from_slice(&std::fs::read(file)?)?)? {
            model.queue(reply);
        }
    }
    println!("{}", model.url());
    loop {
        std::thread::park();
    }
}
