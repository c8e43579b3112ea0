//! Source repositories and the rules.

use super::*;

#[test]
fn an_added_repository_is_read_until_it_is_removed() {
    let (vault, other) = (project(), vault(&[]));
    feature(&other, "valve");
    let path = other.root().to_str().unwrap().to_owned();
    assert_eq!(vault.error(&["ingest", "repos", "add", "../nowhere"])["error"]["code"], "not_a_repository");
    vault.bib(&["ingest", "repos", "add", &path]);
    let added = vault.bib(&["ingest", "repos", "add", &path]);
    let field = |name: &str| {
        added["repositories"].as_array().unwrap().iter().map(|it| it[name].clone()).collect::<Value>()
    };
    assert_eq!((field("holds_vault"), field("needs_start")), (json!([true, false]), json!([false, true])));

    assert_eq!(vault.bib(&["ingest"])["unstarted"].as_array().unwrap().len(), 1);
    assert_eq!(verdicts(&vault.bib(&["ingest", "--repo", &path, "--all"])), ["pending"]);
    other.commit("Nothing");
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["pending", "empty"]);

    drop(other);
    assert_eq!(vault.bib(&["ingest"])["unreadable"], json!([field("path")[1]]));
    vault.bib(&["ingest", "repos", "remove", field("path")[1].as_str().unwrap()]);
    assert_eq!(vault.bib(&["ingest"])["unreadable"], json!([]));
}

#[test]
fn rules_are_saved_by_splicing_and_can_be_undone() {
    let config = "# Ours\r\n[ingest]\r\nsmall_lines = 2 # strict\r\n";
    let vault = started(&[("bibliotecario.toml", config)]);
    for bad in ["small_lines=many", "off+=nonsense", "off+=excluded", "colour=red", "exclude=[", "fix_lines"]
    {
        assert_eq!(vault.error(&["ingest", "rules", bad])["error"]["code"], "bad_rule_setting");
    }
    vault.bib(&["ingest", "rules", "small_lines=90", "exclude+=*.{a,b}, old/"]);
    let saved = format!("{}exclude = [\"*.{{a,b}}\", \"old/\"]\r\n", config.replace('2', "90"));
    assert_eq!(vault.read("bibliotecario.toml"), saved);
    assert_eq!(vault.bib(&["ingest", "rules"])["rules"]["small_lines"], 90);
    vault.bib(&["undo"]);
    assert_eq!(vault.read("bibliotecario.toml"), config);
}

#[test]
fn new_rules_apply_to_what_is_still_pending() {
    let vault = project();
    extend(&vault, "pump", "timer");
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["pending"]);
    vault.bib(&["ingest", "rules", "small_lines=70"]);
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["small_change"]);
}
