use serde_json::json;

use crate::vault;

#[test]
fn the_defaults_send_nothing_and_looking_writes_nothing() {
    let vault = vault(&[]);
    let shown = vault.bib(&["settings"]);
    assert_eq!((&shown["provider"], &shown["url"]), (&json!("none"), &json!(null)));
    assert_eq!(shown["caps"], json!({"run": 1.0, "day": 2.0, "month": 20.0}));
    assert_eq!(vault.bib(&["spend"])["today_usd"], 0.0);
    assert_eq!(vault.bib(&["calls"])["total"], 0);
    assert_eq!(vault.error(&["calls", "show", "1"])["error"]["code"], "no_such_call");
    assert!(!vault.home().exists());
}

#[test]
fn each_provider_keeps_its_own_server_and_the_environment_comes_first() {
    let mut vault = vault(&[]);
    vault.bib(&[
        "settings",
        "set",
        "--provider",
        "openai",
        "--url",
        "http://localhost:11434/",
        "--model",
        "small",
    ]);
    vault.set_env("ANTHROPIC_BASE_URL", "https://other.invalid");
    vault.set_env("BIB_MODEL", "");
    vault.set_env("BIB_PROVIDER", " Anthropic\r");
    let shown = vault.bib(&["settings"]);
    assert_eq!([&shown["url"], &shown["model"]], ["https://api.anthropic.com/v1", "claude-haiku-5-5"]);
    assert_eq!(
        (&shown["saved_provider"], &shown["overridden_by"]),
        (&json!("openai"), &json!(["BIB_PROVIDER"]))
    );

    vault.set_env("BIB_PROVIDER", "");
    vault.set_env("BIB_MODEL", "large");
    let shown = vault.bib(&["settings"]);
    assert_eq!([&shown["url"], &shown["model"]], ["http://localhost:11434/v1", "large"]);

    vault.set_env("BIB_PROVIDER", "ollama");
    assert_eq!(vault.error(&["settings"])["error"]["code"], "bad_provider");
}

#[test]
fn an_unknown_price_is_never_shown_as_zero() {
    let vault = vault(&[]);
    let set =
        ["settings", "set", "--provider", "openai", "--url", "http://localhost:11434", "--model", "qwen3:8b"];
    let said = vault.run(&set).stdout;
    assert!(said.contains("Price     unknown") && said.contains("bib settings price --free"), "{said}");
    assert_eq!(vault.bib(&["settings", "price", "--free"])["price"]["rates"]["output"], 0.0);
    let long = ["--long-over", "9", "--long-input", "3", "--long-output", "4"];
    let priced = vault.bib(&[&["settings", "price", "--input", "$0.2", "--output", "1"], &long[..]].concat());
    assert_eq!([&priced["price"]["rates"]["input"], &priced["price"]["long"]["rates"]["output"]], [0.2, 4.0]);
    assert_eq!(vault.bib(&["settings", "price", "--reset"])["price"], json!(null));
}

#[test]
fn caps_belong_to_one_vault() {
    let vault = vault(&[("other/page.md", "")]);
    assert_eq!(vault.bib(&["settings", "set", "--day-cap", "5"])["caps"]["day"], 5.0);
    assert_eq!(vault.bib(&["--vault", "other", "settings"])["caps"]["day"], 2.0);
}

#[test]
fn a_bad_value_is_named_and_nothing_is_saved() {
    let vault = vault(&[]);
    for (args, code) in [
        ("set --run-cap 3 --day-cap NaN", "bad_amount"),
        ("set --month-cap inf", "bad_amount"),
        ("set --run-cap -1", "bad_amount"),
        ("set --model small", "no_provider"),
        ("set --provider openai --url localhost:11434", "bad_server_url"),
        ("set --provider openai --url https://me:hunter2@a.invalid", "bad_server_url"),
        ("set --provider anthropic --parallel 500", "setting_out_of_range"),
        ("price small --input -1 --output 1", "bad_amount"),
        ("price --free", "no_provider"),
    ] {
        let error = vault.error(&["settings"].into_iter().chain(args.split(' ')).collect::<Vec<_>>());
        assert_eq!(error["error"]["code"], code, "{args}");
        assert!(!error.to_string().contains("hunter2") && !vault.home().join("settings.toml").exists());
    }
}
