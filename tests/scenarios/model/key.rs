use bib_testkit::fake_model::{FakeModel, KEY};
use serde_json::json;

use crate::vault;

#[test]
fn the_test_tells_a_good_key_from_a_bad_one_and_warns_of_retirement() {
    let mut vault = vault(&[]);
    let model = FakeModel::start().serving(&mut vault);
    vault.set_env("BIB_API_KEY", format!("\u{feff}\"{KEY}\"\r\n"));
    assert_eq!(vault.bib(&["key", "test"])["retires_at"], json!(null));
    assert_eq!(model.requests()[0].headers["x-api-key"], KEY);

    vault.set_env("BIB_MODEL", "claude-haiku-4-5");
    assert!(vault.run(&["key", "test"]).stdout.contains("retires at 2099"));
    vault.set_env("BIB_MODEL", "claude-haiku-3");
    assert_eq!(vault.error(&["key", "test"])["error"]["code"], "model_unknown");
    for (key, code) in [("revoked", "key_rejected"), ("two words", "key_malformed")] {
        vault.set_env("BIB_API_KEY", key);
        assert_eq!(vault.error(&["key", "test"])["error"]["code"], code);
    }
}

#[test]
fn a_compatible_server_that_lacks_the_model_lists_its_own() {
    let mut vault = vault(&[]);
    let model = FakeModel::start().serving_openai(&mut vault);
    assert_eq!(vault.bib(&["key", "test"])["other_models"], json!([]));
    assert_eq!(model.requests()[0].headers["authorization"], format!("Bearer {KEY}"));
    vault.set_env("BIB_MODEL", "missing");
    assert_eq!(vault.bib(&["key", "test"])["other_models"][0], "claude-haiku-5-5");
}

#[test]
fn a_server_on_this_machine_is_not_reached_through_a_proxy() {
    let mut vault = vault(&[]);
    let (model, proxy) = (FakeModel::start().serving(&mut vault), FakeModel::start());
    for name in ["HTTP_PROXY", "http_proxy", "ALL_PROXY"] {
        vault.set_env(name, proxy.url());
    }
    vault.bib(&["key", "test"]);
    assert_eq!((model.requests().len(), proxy.requests().len()), (1, 0));
}

#[test]
fn a_key_is_not_sent_in_the_clear_to_another_machine() {
    let mut vault = vault(&[]);
    // Were it sent, it would stop at this proxy.
    let proxy = FakeModel::start().serving(&mut vault);
    vault.set_env("http_proxy", proxy.url());
    vault.set_env("BIB_BASE_URL", "http://models.invalid");
    assert_eq!(vault.error(&["key", "test"])["error"]["code"], "key_exposed");
    assert!(proxy.requests().is_empty());
}

/// Only here can a test be kept away from the user's own keyring.
#[cfg(target_os = "linux")]
mod without_a_keyring {
    use super::*;

    fn vault() -> bib_testkit::Scratch {
        let mut vault = crate::vault(&[]);
        vault.set_env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}", vault.outside("no-bus").display()));
        vault.set_env("BIB_PROVIDER", "anthropic");
        vault
    }

    #[test]
    fn storing_a_key_points_to_the_environment_and_writes_no_file() {
        let vault = vault();
        let typed = std::fs::File::open(vault.write_outside("typed", KEY)).unwrap();
        let output = vault.command(&["key", "set"]).stdin(typed).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.code() == Some(2) && said.contains("Set BIB_API_KEY") && !said.contains(KEY),
            "{said}"
        );
        assert!(!vault.home().exists());
        assert_eq!(vault.bib(&["key"])["keyring_available"], false);
    }

    #[test]
    fn anthropics_own_variable_is_for_its_own_host_alone() {
        let (mut vault, model) = (vault(), FakeModel::start());
        vault.set_env("ANTHROPIC_API_KEY", KEY);
        assert_eq!(vault.bib(&["key"])["source"], "anthropic_api_key");
        vault.set_env("BIB_BASE_URL", model.url());
        vault.bib(&["key", "test"]);
        assert!(model.requests()[0].headers.values().all(|value| !value.contains(KEY)));
    }
}
