//! Disks that fill up, and files that are not what they seem.

use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use super::ask;
use crate::{
    review::{PAGE, propose, waiting},
    vault,
};

/// The system refuses every write past a size, to the page's copy and to `log.db` alike.
#[test]
fn a_write_that_runs_out_of_room_is_whole_or_absent() {
    let page = format!("{PAGE}{}", "More about the beds.\n".repeat(5000));
    let mut outcomes = Vec::new();
    for blocks in [0, 64, 150, 300, 450, 600, 5000] {
        let vault = vault(&[("beds.md", &page)]);
        let id = propose(&vault, "beds.md", &[("three", "four")]);
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" review approve {id}");
        let ran = vault.program("sh").args(["-c", &script, env!("CARGO_BIN_EXE_bib")]).output().unwrap();
        assert!(matches!(ran.status.code(), Some(0 | 2)), "{ran:?}");
        outcomes.push(ran.status.success());

        let is_recorded = vault.bib(&["history"])["runs"] != json!([]);
        assert!(is_recorded || !ran.status.success());
        if !is_recorded {
            assert!(vault.read("beds.md") == page);
            vault.bib(&["review", "approve", &id]);
        }
        assert!(vault.read("beds.md") == page.replace("three", "four") && vault.snapshot().len() == 1);
        vault.bib(&["undo"]);
        assert!(vault.read("beds.md") == page);
        assert_eq!(ask::<String>(&vault, "PRAGMA integrity_check"), "ok");
    }
    assert!(outcomes.contains(&true) && outcomes.contains(&false));
}

#[test]
fn one_bad_page_stops_neither_a_bulk_approval_nor_its_undo() {
    let pages = ["a.md", "b.md", "c.md", "d.md", "e.md", "f.md"];
    let vault = vault(&pages.map(|page| (page, PAGE)));
    pages.iter().for_each(|page| _ = propose(&vault, page, &[("three", "four")]));
    let lock =
        |page: &str| std::fs::set_permissions(vault.root().join(page), PermissionsExt::from_mode(0o444));
    lock("b.md").unwrap();
    let bulk = vault.bib(&["review", "approve", "--clear"]);
    assert_eq!(
        (bulk["applied"].as_array().unwrap().len(), &bulk["skipped"][0]["error"]["code"]),
        (5, &json!("read_only"))
    );

    lock("c.md").unwrap();
    vault.write("d.md", b"a\xf1o");
    vault.remove("e.md");
    let before = vault.snapshot();
    vault.error(&["undo"]);
    assert_eq!(vault.snapshot(), before);
    assert_eq!(vault.bib(&["undo", "--skip-conflicts"])["skipped"], json!(["c.md", "d.md", "e.md"]));
    assert_eq!([vault.read("a.md"), vault.read("f.md")], [PAGE, PAGE]);
}

/// As when a pull brings the link after the proposal was made, or after it was applied.
#[test]
fn a_page_or_folder_that_became_a_link_is_not_written_through() {
    for (link, target) in [("docs/beds.md", "out/beds.md"), ("docs", "out")] {
        let vault = vault(&[("docs/beds.md", PAGE)]);
        vault.bib(&["review", "approve", &propose(&vault, "docs/beds.md", &[("three", "four")])]);
        let id = propose(&vault, "docs/beds.md", &[("April", "May")]);
        let secret = format!("{}A secret.\n", vault.read("docs/beds.md"));
        let outside = vault.write_outside("out/beds.md", &secret);
        std::fs::rename(vault.root().join(link), vault.outside("aside")).unwrap();
        symlink(vault.outside(target), vault.root().join(link)).unwrap();

        assert_eq!(waiting(&vault, "flags")[0][0], "file_unusable");
        assert!(!vault.bib(&["review", "show", &id]).to_string().contains("A secret"));
        assert_eq!(vault.error(&["review", "approve", &id])["error"]["code"], "blocked");
        assert_eq!(vault.error(&["undo"])["error"]["code"], "symlink");
        assert_eq!(std::fs::read_to_string(outside).unwrap(), secret);
        assert_eq!(vault.outside("out").read_dir().unwrap().count(), 1);
    }
}

#[test]
fn the_teams_files_are_not_read_or_written_through_a_link() {
    for name in ["bibliotecario.toml", "bibliotecario.lock"] {
        let vault = vault(&[("a.md", PAGE), ("b.md", PAGE)]);
        symlink(vault.outside("planted"), vault.root().join(name)).unwrap();
        assert_eq!(vault.error(&["mirror", "add", "a.md", "b.md"])["error"]["code"], "symlink");
        assert!(!vault.outside("planted").exists() && vault.snapshot().len() == 2);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn extended_attributes_stay() {
    use rustix::fs::{XattrFlags, getxattr, setxattr};

    let vault = vault(&[("beds.md", PAGE)]);
    let (file, mut value) = (vault.root().join("beds.md"), [0u8; 5]);
    if setxattr(&file, "user.xdg.tags", b"green", XattrFlags::empty()).is_err() {
        return eprintln!("skipped: this disk keeps no extended attributes");
    }
    vault.bib(&["review", "approve", &propose(&vault, "beds.md", &[("three", "four")])]);
    getxattr(&file, "user.xdg.tags", &mut value[..]).unwrap();
    assert_eq!(&value, b"green");
}
