use std::path::Path;

use bib_testkit::fake_model::{FakeModel, KEY, Reply};

use super::agreeable;

fn any_file_holds(folder: &Path, text: &str) -> bool {
    std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).any(|path| match path.is_dir() {
        true => any_file_holds(&path, text),
        false => String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains(text),
    })
}

#[test]
fn a_planted_key_never_reaches_the_server() {
    let mut random = fastrand::Rng::with_seed(3);
    let [token, line] = [36, 64].map(|length| (0..length).map(|_| random.alphanumeric()).collect::<String>());
    let [begin, end] = ["BEGIN", "END"].map(|edge| format!("-----{edge} PRIVATE KEY-----"));
    let planted = format!("\nLog in with ghp_{token} or {KEY}.\n\n{begin}\n{line}\n{line}\n{end}\n");
    for serving in [FakeModel::serving, FakeModel::serving_openai] {
        let mut vault = super::work_for_every_feature(&planted);
        let model = serving(FakeModel::answering(|_| agreeable()), &mut vault);
        vault.write(
            "bibliotecario.toml",
            format!("exclude = [\"private\"]\n{}", vault.read("bibliotecario.toml")),
        );
        for file in [".env", "src/deploy.pem", "private/plan.md", "src/private/pay.py"] {
            vault.write(file, "---\ntags: [tomato]\n---\nThe tomato valve is confidential.\n");
        }

        let calls = super::run_every_feature(&vault, &planted);
        assert!(
            super::PURPOSES.iter().all(|purpose| calls.iter().any(|call| call["purpose"] == *purpose)),
            "{calls:?}"
        );
        for request in model.requests() {
            assert!(request.prompt().contains("[bib:masked key]"), "{}", request.prompt());
            for secret in [&token[..12], &line[..12], KEY, "confidential", "private/"] {
                assert!(!request.body.contains(secret), "{secret} in {}", request.prompt());
            }
        }
    }
}

#[test]
fn the_key_is_in_no_file_even_if_the_server_repeats_it() {
    let mut vault = crate::vault(&[]);
    super::add_pages(&vault, 10);
    let _model =
        FakeModel::answering(|_| Reply::error(401, &format!("{KEY} is revoked"))).serving(&mut vault);
    let ran = vault.run(&["enrich"]);
    let said = ran.stdout + &ran.stderr;
    assert!(said.contains("is revoked") && !said.contains(KEY), "{said}");
    assert!(any_file_holds(&vault.home(), "is revoked") && !any_file_holds(&vault.home(), KEY));
}
