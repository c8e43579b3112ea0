//! What never leaves the machine.

use super::*;

#[test]
fn a_planted_key_and_excluded_files_never_reach_the_server_or_an_agent() {
    // Put together here, so that no scanner takes this file for a leak.
    let token = format!("gh{}_{}", "p", "Zq7".repeat(12));
    let pem = |middle: &str| {
        let (mark, line) = ("RSA PRIVATE KEY-----", format!("{}\n", "QUJD".repeat(16)));
        format!(
            "KEY = '''\n-----BEGIN {mark}\n{0}{1}\n{0}-----END {mark}\n'''\n",
            line.repeat(5),
            middle.repeat(8)
        )
    };
    let mut vault = started(&[
        ("bibliotecario.toml", "exclude = ['private']\n[ingest]\nexclude = ['*.dump']\n"),
        ("wiki/pump.md", &format!("{PAGE}\nLog in with {token}.\n")),
        ("private/hiddenpage.md", PAGE),
        ("private/moved.py", &code("hiddenmoved")),
        ("src/pump.py", &pem("hiddenAA")),
    ]);
    vault.write("src/pump.py", format!("login('{token}')\n{}{}", pem("hiddenBB"), code("pump")));
    vault.write(".env", "COLOUR=hiddenenv\n");
    vault.write("src/hiddenname.dump", code("hiddendump"));
    vault.git(&["mv", "private/moved.py", "src/moved.py"]);
    vault.commit(&format!("Add the login {token}"));

    vault.bib(&["ingest"]);
    let mut sent = vec![vault.bib(&["ingest", "pending"]).to_string()];
    let model = writer(&mut vault, nothing_to_write);
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["process_deep"]);
    sent.extend(model.requests().into_iter().map(|request| request.body));
    assert_eq!(sent.len(), 3);
    for text in sent {
        assert!(text.contains("login(") && !text.contains("Zq7Zq7") && !text.contains("hidden"), "{text}");
    }
}

#[test]
fn a_path_that_is_excluded_while_its_commit_waits_is_not_sent() {
    let mut vault = project();
    feature(&vault, "valve");
    vault.bib(&["ingest"]);
    vault.bib(&["ingest", "rules", "exclude+=valve.py"]);
    assert_eq!(vault.bib(&["ingest", "pending"])["total_commits"], 0);
    let model = writer(&mut vault, nothing_to_write);
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["excluded"]);
    assert!(model.requests().is_empty());
}

#[test]
fn a_subject_cannot_steer_the_terminal() {
    let vault = project();
    let commit = vault.commit("\u{1b}]0;title\u{7} Tidy");
    for args in [&["ingest"][..], &["ingest", "list"], &["ingest", "show", &commit]] {
        let shown = vault.run(args).stdout;
        assert!(shown.contains("Tidy") && !shown.contains(['\u{1b}', '\u{7}']), "{shown:?}");
    }
}
