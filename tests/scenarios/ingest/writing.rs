//! What the model is shown, and what its reply may become.

use super::*;
use crate::review::waiting;

fn new_page(path: &str, related: &[&str]) -> Value {
    json!({ "path": path, "title": "Valve: no. 1", "type": "entity", "tags": ["#water flow"], "related": related,
            "sources": ["src/valve.py"], "properties": [{ "key": "autor", "value": "Ana" }], "body": "It opens." })
}

fn today() -> String {
    bib_core::clock::local(bib_core::clock::now()).date().to_string()
}

#[test]
fn an_empty_vault_gets_typed_names_and_the_full_front_matter() {
    let mut vault = started(&[
        ("README.md", "# Garden\n"),
        ("bibliotecario.toml", "wiki = 'wiki'\n"),
        ("wiki/.keep", ""),
    ]);
    let pages = json!([new_page("Main Válve.md", &["concept--water--flow"]), { "path": "wiki/concept--water--flow.md", "body": "Down." }]);
    let _model = writer(&mut vault, move |_| Reply::json(json!({ "reason": "New.", "new_pages": pages })));
    feature(&vault, "valve");
    vault.bib(&["ingest"]);
    assert_eq!(waiting(&vault, "risk"), json!(["clear"]));
    vault.bib(&["review", "approve", "1"]);
    let expected = format!(
        "---\ntitle: \"Valve: no. 1\"\ntype: entity\nstatus: active\ncreated: {}\ntags:\n  - water-flow\n\
         related:\n  - \"[[concept--water--flow]]\"\nsources:\n  - src/valve.py\n---\n\nIt opens.\n",
        today()
    );
    assert_eq!(vault.read("wiki/entity--water-flow--main-valve.md"), expected);
}

#[test]
fn a_new_page_follows_the_vault() {
    let page = "---\nautor: Luz\nrelated: [riego]\n---\n# Bomba\n\nLa bomba lleva el agua del depósito a los bancales cada mañana, \
                y se detiene cuando la tierra ya está húmeda o cuando queda poca agua en el depósito del huerto.\n";
    let mut vault =
        started(&[("piezas/bomba.md", page), ("piezas/riego.md", &page.replace("[riego]", "[bomba]"))]);
    let reply = json!({ "reason": "Nueva.", "new_pages": [new_page("piezas/valvula.md", &["piezas/bomba.md", "nada"])] });
    let model = writer(&mut vault, move |_| Reply::json(reply.clone()));
    feature(&vault, "valve");
    assert_eq!(
        vault.bib(&["ingest"])["commits"][0]["dropped"],
        json!([{ "name": "nada", "cause": "broken_link" }])
    );
    let prompt = model.requests()[1].prompt().to_owned();
    assert!(
        prompt.contains("Write in Spanish.") && prompt.contains("piezas/bomba.md, piezas/riego.md"),
        "{prompt}"
    );
    vault.bib(&["review", "approve", "1"]);
    let expected =
        "---\nautor: Ana\nrelated: [bomba]\nsources: [src/valve.py]\n---\n\n# Valve: no. 1\n\nIt opens.\n";
    assert_eq!(vault.read("piezas/valvula.md"), expected);
}

#[test]
fn the_pages_that_cover_the_files_or_the_subject_are_shown() {
    let others: Vec<String> = (0..9).map(|number| format!("wiki/a{number}.md")).collect();
    let mut files: Vec<(&str, &str)> =
        others.iter().map(|path| (path.as_str(), "Unrelated words.")).collect();
    files.extend([
        ("wiki/x.md", "---\nsources: [src/pump.py]\n---\nBy source."),
        ("wiki/y.md", "By mention of `pump.py`."),
        ("wiki/z.md", "# Timers\nBy subject."),
        ("src/pump.py", ""),
    ]);
    let mut vault = started(&files);
    let model = writer(&mut vault, nothing_to_write);
    extend(&vault, "pump", "timer");
    vault.bib(&["ingest"]);
    let prompt = model.requests()[1].prompt().to_owned();
    let places =
        ["wiki/a8.md", "By source.", "By subject.", "By mention"].map(|part| prompt.find(part).expect(part));
    assert!(places.is_sorted() && !prompt.contains("Unrelated"), "{prompt}");
}

#[test]
fn a_large_commit_shows_its_changelog_and_no_addresses() {
    let mut vault = started(&[("bibliotecario.toml", "wiki = 'wiki'\n"), ("wiki/pump.md", PAGE)]);
    let model = writer(&mut vault, nothing_to_write);
    (0..45).for_each(|part| vault.write(&format!("src/part{part}.py"), code(&format!("part{part}"))));
    vault.write("docs/guide.md", code("guide"));
    vault.write("CHANGELOG.md", "The pump has parts.\n");
    vault.commit("Add parts\n\nSigned-off-by: Test <test@example.invalid>");
    vault.bib(&["ingest"]);
    let prompts: Vec<String> = model.requests().iter().map(|request| request.prompt().to_owned()).collect();
    let is_right = |prompt: &&String| prompt.contains("+The pump has parts.") && !prompt.contains("test@");
    assert_eq!(prompts.iter().filter(is_right).count(), 2, "{prompts:?}");
}

#[test]
fn a_reply_may_name_only_pages() {
    let mut vault = project();
    let mut reply = pump_edit();
    for path in ["src/pump.py", "../outside.md", ".git/notes.md", "wiki/absent.md"] {
        reply["pages"]
            .as_array_mut()
            .unwrap()
            .push(json!({ "path": path, "edits": [{ "old_str": "p", "new_str": "q" }] }));
    }
    reply["new_pages"] =
        json!([new_page("/tmp/a.md", &[]), new_page("run.sh", &[]), new_page("WIKI/Pump.md", &[])]);
    let _model = writer(&mut vault, move |_| Reply::json(reply.clone()));
    extend(&vault, "pump", "timer");
    let report = vault.bib(&["ingest"]);
    let causes: Vec<_> =
        report["commits"][0]["dropped"].as_array().unwrap().iter().map(|part| &part["cause"]).collect();
    assert_eq!(
        causes,
        ["not_a_page", "not_a_page", "not_a_page", "no_such_page", "not_a_page", "not_a_page", "page_exists"]
    );
    assert_eq!(waiting(&vault, "pages"), json!([["wiki/pump.md"]]));
}

#[test]
fn a_reply_with_nothing_usable_leaves_the_commit_pending() {
    let mut vault = project();
    let _model =
        writer(&mut vault, |_| Reply::json(json!({ "reason": "", "new_pages": [new_page("../a.md", &[])] })));
    let commit = feature(&vault, "valve");
    assert_eq!(verdicts(&vault.bib(&["ingest"])), ["pending"]);
    assert_eq!(verdicts(&vault.bib(&["ingest", "dismiss", &commit])), ["skip_haiku"]);
}

#[test]
fn a_broken_link_is_flagged() {
    let mut vault = project();
    let reply = pump_edit().to_string().replace("9 minutes", "[[nowhere]]");
    let _model = writer(&mut vault, move |_| Reply::text(&reply));
    extend(&vault, "pump", "timer");
    vault.bib(&["ingest"]);
    assert_eq!(waiting(&vault, "risk"), json!(["review"]));
}

#[test]
fn calls_about_one_new_subject_do_not_each_make_its_page() {
    let mut vault = project();
    let model = writer(&mut vault, |request| match request.prompt().contains("It opens.") {
        true => nothing_to_write(request),
        false => Reply::json(json!({ "reason": "New.", "new_pages": [new_page("wiki/valve.md", &[])] })),
    });
    feature(&vault, "valve");
    (0..7).for_each(|part| _ = extend(&vault, "valve", &format!("part{part}")));
    vault.bib(&["ingest"]);
    assert_eq!((model.requests().len(), waiting(&vault, "id")), (3, json!([1])));
}

#[test]
fn a_new_page_that_still_waits_takes_the_next_commit_too() {
    let mut vault = project();
    let _model = writer(&mut vault, |request| {
        let edits = json!([{ "path": "wiki/valve.md", "edits": [{ "old_str": "It opens.", "new_str": "It opens and shuts." }] }]);
        Reply::json(match request.prompt().contains("It opens.") {
            true => json!({ "reason": "It shuts.", "pages": edits }),
            false => json!({ "reason": "New.", "new_pages": [new_page("wiki/valve.md", &[])] }),
        })
    });
    let first = feature(&vault, "valve");
    vault.bib(&["ingest"]);
    extend(&vault, "valve", "lid");
    vault.bib(&["ingest"]);
    assert_eq!(waiting(&vault, "id"), json!([2]));
    assert_eq!(vault.bib(&["ingest", "show", &first])["commit"]["proposals"], json!([1, 2]));
    vault.bib(&["review", "approve", "2"]);
    assert!(vault.read("wiki/valve.md").ends_with("\nIt opens and shuts.\n"));
}
