use serde_json::json;

use super::each;
use crate::vault;

fn garden() -> bib_testkit::Scratch {
    vault(&[
        (
            "agua/el pozo.md",
            "---\nrelated: [\"[[riego|El riego]]\", nada]\nlote: 0070\n---\n# Pozo\n\n## Bomba\n\nVer [[riego#Horas]].\n<script>x()</script>\n\n## Fin\n",
        ),
        ("riego.md", "# Horas\n\nAl alba, del [[el pozo]].\n\n[[lejos]]\n"),
        ("lejos.md", ""),
        ("noria.md", "Una noria.\n"),
    ])
}

#[test]
fn a_page_is_read_by_name_whole_or_by_section() {
    let vault = garden();
    assert_eq!(vault.bib(&["page", "El Pozo"])["text"], vault.read("agua/el pozo.md"));
    let section = vault.bib(&["page", "el pozo", "--section", "fin"]);
    assert_eq!((&section["text"], &section["line"]), (&json!("## Fin\n"), &json!(12)));
    assert_eq!(vault.error(&["page", "el pozo", "--section", "nada"])["error"]["code"], "no_such_section");
    assert_eq!(vault.error(&["page", "nada"])["error"]["code"], "no_such_page");
    assert_eq!(vault.error(&["page", "../x.md"])["error"]["code"], "bad_path");
}

#[test]
fn a_view_has_resolved_links_properties_and_a_location() {
    let view = garden().bib(&["page", "el pozo", "--info"]);
    let html = view["html"].as_str().unwrap();
    assert!(
        html.contains("data-page=\"riego.md\" data-heading=\"Horas\"") && !html.contains("<script"),
        "{html}"
    );
    assert_eq!(
        view["properties"][0]["values"],
        json!([{"text": "El riego", "page": "riego.md", "external": false, "broken": false}, {"text": "nada", "page": null, "external": false, "broken": true}])
    );
    assert_eq!(view["properties"][1]["values"][0]["text"], "0070");
    assert!(view["location"]["obsidian_url"].as_str().unwrap().ends_with("el%20pozo.md"));
}

#[test]
fn a_view_calls_broken_only_what_lint_does() {
    let vault =
        vault(&[("a.md", "---\nrelated: [[b]]\n---\n[x](src) [y](gone)"), ("b.md", ""), ("src/a.rs", "")]);
    let view = vault.bib(&["page", "a", "--info"]);
    let spans =
        "<span class=\"outside\" data-target=\"src\">x</span> <span class=\"broken\" data-target=\"gone\">";
    assert!(view["html"].as_str().unwrap().contains(spans), "{view}");
    assert_eq!(each(&view["properties"][0]["values"], "page"), ["b.md"]);
}

#[test]
fn backlinks_show_their_lines() {
    let found = &garden().bib(&["page", "el pozo", "--backlinks"])["backlinks"];
    assert_eq!(each(found, "page"), ["riego.md"]);
    assert_eq!(each(&found[0]["excerpts"][0]["parts"], "text"), ["Al alba, del ", "[[el pozo]]", "."]);
}

#[test]
fn the_graph_marks_proposed_links_and_keeps_the_closest_pages() {
    let vault = garden();
    let id = vault.bib(&["link", "noria.md", "agua/el pozo.md"])["proposal_id"].to_string();
    let graph = vault.bib(&["page", "el pozo", "--graph", "--depth", "2", "--limit", "3"]);
    assert_eq!(each(&graph["pages"], "page"), ["agua/el pozo.md", "noria.md", "riego.md"]);
    assert_eq!(each(&graph["links"], "from"), ["agua/el pozo.md", "noria.md", "riego.md"]);
    assert_eq!(each(&graph["links"], "proposal"), ["null", &id, "null"]);
    assert_eq!(graph["left_out"], 1);
}
