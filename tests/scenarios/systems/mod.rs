//! Where Linux, Windows and macOS differ: separators, the spelling of names, and line endings.

#[cfg(windows)]
mod windows;

use serde_json::json;

use crate::{
    review::{PAGE, propose, waiting},
    vault,
};

const COMPOSED: &str = "reunión";
const DECOMPOSED: &str = "reunio\u{301}n";

#[test]
fn a_page_has_one_name_however_it_is_typed() {
    let page = format!("{DECOMPOSED}/Beds.md");
    for typed in
        [format!(".\\{DECOMPOSED}\\Beds.md"), format!("{COMPOSED}/Beds.md"), "REUNIÓN/beds.MD".into()]
    {
        let vault = vault(&[(&page, PAGE)]);
        let id = propose(&vault, &typed, &[("three", "four")]);
        assert_eq!(waiting(&vault, "pages"), json!([[page]]), "{typed}");
        vault.bib(&["review", "approve", &id]);
        assert_eq!(vault.snapshot(), [(page.clone(), PAGE.replace("three", "four").into())].into());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn pages_that_differ_only_in_case_stay_apart() {
    let vault = vault(&[("beds.md", PAGE), ("Beds.md", PAGE)]);
    vault.bib(&["review", "approve", &propose(&vault, "Beds.md", &[("three", "four")])]);
    assert_eq!((vault.read("beds.md"), vault.read("Beds.md")), (PAGE.into(), PAGE.replace("three", "four")));
    let edits = vault.write_outside("edits.json", "[]");
    assert_eq!(vault.error(&["propose", "BEDS.md", "--edits", &edits])["error"]["code"], "file_missing");
}

#[test]
fn an_excluded_folder_is_excluded_however_it_is_spelled() {
    for (excluded, folder) in [(COMPOSED, DECOMPOSED), (DECOMPOSED, COMPOSED), ("REUNIÓN", COMPOSED)] {
        let page = format!("{folder}/beds.md");
        let vault = vault(&[(&page, PAGE), ("bibliotecario.toml", &format!("exclude = ['{excluded}\\']"))]);
        let edits = vault.write_outside("edits.json", "[]");
        assert_eq!(vault.error(&["propose", &page, "--edits", &edits])["error"]["code"], "not_editable");
    }
}

#[test]
fn a_page_deeper_than_the_old_path_limit_of_windows_is_written_and_undone() {
    let page = format!("{}beds.md", "a-folder-with-a-rather-long-name/".repeat(9));
    let vault = vault(&[(&page, PAGE)]);
    vault.bib(&["review", "approve", &propose(&vault, &page, &[("three", "four")])]);
    assert_eq!(vault.read(&page), PAGE.replace("three", "four"));
    vault.bib(&["undo"]);
    assert_eq!(vault.snapshot(), [(page, PAGE.into())].into());
}
