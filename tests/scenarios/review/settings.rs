//! `bibliotecario.toml` as people save it, and as a cloned vault may bring it.

use serde_json::json;

use super::PAGE;
use crate::vault;

#[test]
fn it_reads_alike_however_it_was_saved() {
    for config in [
        "\u{feff}wiki = \"docs/\"\r\nexclude = [\"Private\",]\r\n",
        "wiki = '.\\Docs'\nexclude = ['docs\\private\\']",
        "wiki = \"./docs\" # ours\n\nexclude = [\n\t\"/docs/private/*.md\"\n]\n",
    ] {
        let vault = vault(&["docs/beds.md", "docs/private/a.md", "b.md"].map(|path| (path, PAGE)));
        vault.write("bibliotecario.toml", config);
        let hits = &vault.bib(&["search", "beds"])["hits"];
        assert_eq!((&hits[0]["page"], &hits[1]), (&json!("docs/beds.md"), &json!(null)), "{config}");
    }
}

#[test]
fn a_fault_or_a_limit_is_named_with_its_line() {
    for (config, says) in [
        ("\nwiki = “docs”".to_owned(), "line 2"),
        ("provider = \"openai\"".to_owned(), "unknown field `provider`"),
        ("wiki = \"../other\"".to_owned(), "not a path inside the vault"),
        (format!("exclude = [\"{}a{}\"]", "{".repeat(5000), "}".repeat(5000)), "limit of 32 braces"),
        (format!("exclude = [{}]", "\"*a*b*\",".repeat(5000)), "limit of 20000"),
        (format!("exclude = {}", "[".repeat(100_000)), "line 1"),
        ("# padding\n".repeat(100_001), "limit of 1 MB"),
    ] {
        let error = vault(&[("bibliotecario.toml", &config)]).error(&["lint"]);
        assert!(error["message"].as_str().unwrap().contains(says), "{error}");
    }
}

#[test]
fn a_command_changes_no_byte_that_was_there() {
    let config = "\u{feff}# Ours\r\nexclude = [ 'x' ]   # why\n\r\n[links]\r\nsee_also = false";
    let vault = vault(&[("a.md", PAGE), ("b.md", PAGE), ("bibliotecario.toml", config)]);
    vault.bib(&["mirror", "add", "a.md", "b.md"]);
    let written = vault.read("bibliotecario.toml");
    assert!(written.starts_with(config) && written.contains("[[mirror]]\r\n"), "{written:?}");
    assert_eq!(vault.bib(&["mirror", "sync"])["mirrors"], json!([]));
    vault.bib(&["undo"]);
    assert_eq!(vault.read("bibliotecario.toml"), config);
}
