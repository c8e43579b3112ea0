use serde_json::json;

use super::hits;
use crate::vault;

fn garden() -> bib_testkit::Scratch {
    vault(&[
        (
            "agua/pozo.md",
            "---\ntitle: El pozo\ntags: [agua/fuentes]\ntype: place\naliases: [aljibe]\n---\nDoce metros. Da agua al JARDÍN.\n",
        ),
        ("jardin.md", "# Jardi\u{301}n\n\nSe riega del pozo, del pozo y del pozo. #verano\n"),
        ("tokio.md", "東京の庭。Metros doce.\n"),
        (".trash/pozo.md", "pozo"),
    ])
}

#[test]
fn words_match_by_their_start_whatever_their_accents_and_names_come_first() {
    let vault = garden();
    for (query, pages) in [
        ("pozo", &["agua/pozo.md", "jardin.md"][..]),
        ("JARDÍ", &["jardin.md", "agua/pozo.md"]),
        ("aljib", &["agua/pozo.md"]),
        ("pozo riega", &["jardin.md"]),
        ("\"doce metros\"", &["agua/pozo.md"]),
        ("tag:agua", &["agua/pozo.md"]),
        ("tag:verano pozo", &["jardin.md"]),
        ("type:place", &["agua/pozo.md"]),
        ("path:tok doce", &["tokio.md"]),
        ("東京", &["tokio.md"]),
        ("title", &[]),
    ] {
        assert_eq!(hits(&vault, query), pages, "{query}");
    }
    assert_eq!(vault.bib(&["search", "--any", "riega aljibe xyz"])["total"], 2);
    assert!(!vault.home().join("data").exists(), "a search stores nothing");
}

#[test]
fn a_hit_shows_its_line_with_the_words_marked() {
    let hit = &garden().bib(&["search", "metro jardin"])["hits"][0];
    assert_eq!(
        (&hit["title"], &hit["snippet"]),
        (&json!("El pozo"), &json!("Doce metros. Da agua al JARDÍN."))
    );
    assert_eq!([&hit["excerpt"]["line"], &hit["line"]], [7, 7]);
    let named = &garden().bib(&["search", "jardin"])["hits"][0];
    assert_eq!((&named["line"], &named["excerpt"]["line"]), (&json!(null), &json!(3)));
    assert_eq!(hit["excerpt"]["parts"][3], json!({"text": "JARDÍN", "marked": true}));
}

#[test]
fn any_text_is_a_query() {
    let vault = garden();
    for query in
        ["\"aljibe", "aljibe*", "(aljibe", "-aljibe", "aljibe:", "'aljibe';", "[[aljibe]]", "\\aljibe%"]
    {
        assert_eq!(hits(&vault, query), ["agua/pozo.md"], "{query}");
    }
    assert_eq!(hits(&vault, "*** \"\""), [""; 0]);
    assert_eq!(hits(&vault, " ").len(), 3);
}
