//! Each prompt against the server that the user names. It checks the protocol, and prints the replies for a person
//! to judge.

/// Shown with `--nocapture`.
#[test]
#[ignore = "calls the server that BIB_PROVIDER, BIB_BASE_URL, BIB_MODEL and BIB_API_KEY name, and may cost money"]
fn every_prompt_gets_a_usable_reply() {
    let mut vault = super::work_for_every_feature("");
    let proxies = ["HTTPS_PROXY", "https_proxy", "NO_PROXY", "no_proxy", "SSL_CERT_FILE"];
    for name in ["BIB_PROVIDER", "BIB_BASE_URL", "BIB_MODEL", "BIB_API_KEY"].into_iter().chain(proxies) {
        std::env::var_os(name).into_iter().for_each(|value| vault.set_env(name, value));
    }
    let settings = vault.bib(&["settings", "set", "--day-cap", "0.25"]);
    assert_ne!(settings["provider"], "none", "Name a server: see docs/models.md");
    if settings["price"].is_null() {
        // Far above any small model's, so that the cap errs on the safe side.
        let rates: &[&str] =
            if settings["is_local"] == true { &["--free"] } else { &["--input=3", "--output=15"] };
        vault.bib(&[&["settings", "price"], rates].concat());
    }
    print!("{}", vault.run(&["key", "test"]).stdout);

    let calls = super::run_every_feature(&vault, "");
    for call in &calls {
        let shown = vault.bib(&["calls", "show", &call["id"].to_string()]);
        println!("{}, {}: {}\n{}\n", call["purpose"], call["state"], call["error"], shown["reply"]);
    }
    print!("{}", vault.run(&["calls"]).stdout);
    let is_answered =
        |purpose: &&str| calls.iter().any(|it| it["purpose"] == *purpose && it["state"] == "answered");
    let unanswered: Vec<_> = super::PURPOSES.into_iter().filter(|purpose| !is_answered(purpose)).collect();
    assert!(unanswered.is_empty(), "No usable reply for {unanswered:?}");
}
