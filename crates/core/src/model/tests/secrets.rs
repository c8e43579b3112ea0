use super::*;
use crate::model::secrets::{is_secret_file, mask};

/// Made-up keys are put together here, so that no scanner takes this file for a leak.
fn random(length: usize) -> String {
    let mut random = fastrand::Rng::with_seed(length as u64);
    (0..length).map(|_| random.alphanumeric()).collect()
}

fn private_key(between_lines: &str) -> String {
    let [begin, end] = ["BEGIN", "END"].map(|edge| format!("-----{edge} RSA PRIVATE KEY-----"));
    [begin, random(64), random(65), "Qw==".to_owned(), end].join(between_lines)
}

#[test]
fn secrets_are_masked_and_the_text_around_them_stays() {
    for (before, secret, after, label) in [
        ("Use ", format!("sk-ant-api03-{}", random(90)), ".", "key"),
        ("ñ\"", format!("ghp_{}", random(36)), "\"", "key"),
        ("+id = ", format!("AKIA{}", random(16).to_uppercase()), "\r\n", "key"),
        ("\"a\\n", format!("sk_live_{}", random(24)), "\"", "key"),
        ("", format!("eyJ{0}.eyJ{0}.{0}", random(30)), "", "key"),
        ("https://hooks.slack.com/services/", format!("T0/B0/{}", random(30)), " ", "key"),
        ("AWS_SECRET_ACCESS_KEY=", format!("{}/+", random(38)), "\n", "token"),
        ("{\"apiKey\": \"", "9f8a7c6b5d4e3f2a1b0c9d8e7f6a5b4c".to_owned(), "\"}", "token"),
        ("**API key:** `", random(24), "`", "token"),
        ("\"{\\\"token\\\": \\\"", random(24), "\\\"}\"", "token"),
        ("| API key | ", random(24), " |", "token"),
        ("La clave es ", random(24), ".", "token"),
        ("MAPS_KEY=", random(24), "", "token"),
        ("TOKEN_PROD=", random(24), "", "token"),
        ("Uid=sa;Pwd=", "Verano2026".to_owned(), ";", "password"),
        ("\"Server=db;Password=", "Verano2026".to_owned(), "\"", "password"),
        ("Authorization: Bearer ", random(32), ".", "token"),
        ("DB_PASSWORD=", "Tr0ub4dor&3".to_owned(), "\n", "password"),
        ("Contraseña: \"", "verano-2026".to_owned(), "\"", "password"),
        ("postgres://app:", "s3cr3t".to_owned(), "@db.invalid/app", "password"),
        ("Key:\n", private_key("\n"), "\nText", "private key"),
        ("+", private_key("\r\n+"), "\r\n context", "private key"),
        ("\"", private_key("\\n"), "\\n\"", "private key"),
        ("", private_key("\n")[..120].to_owned(), "\n\nThe excerpt ends.", "private key"),
        ("<excerpt>\n-", format!("{0}\r\n+{0}", random(64)), "\r\n</excerpt>", "private key"),
        ("@@ -2 +2 @@\n ", private_key("\n ")[33..].to_owned(), "\n", "private key"),
    ] {
        let masked = format!("{before}[bib:masked {label}]{after}");
        assert_eq!(mask(&format!("{before}{secret}{after}")), masked);
        assert_eq!(mask(&masked), masked);
    }
}

#[test]
fn a_secret_is_masked_however_code_ties_it_to_its_name() {
    let (key, django) =
        (format!("{}7", random(31)), "django-insecure-x#4k@w!mz(qe^rt&ya+lp8*ndv%hc".to_owned());
    let secrets = [
        ("API_KEY", key, "token"),
        ("SECRET_KEY", django, "token"),
        ("DB_PASSWORD", "Verano(2026".to_owned(), "password"),
    ];
    for form in [
        "NAME = 'VALUE'",
        "NAME: str = \"VALUE\"",
        "const NAME: &'static str = \"VALUE\";",
        "var NAME string = \"VALUE\"",
        "Const NAME As String = \"VALUE\"",
        "os.environ[\"NAME\"] = \"VALUE\"",
        "os.getenv('NAME', default='VALUE')",
        "define('NAME', 'VALUE');",
        "#define NAME \"VALUE\"",
        "<add key=\"NAME\" value=\"VALUE\"/>",
        "{\"name\": \"NAME\", \"value\": \"VALUE\"}",
        "+  - name: NAME\r\n+    value: VALUE\r\n",
        "<NAME>VALUE</NAME>",
        "ENV NAME VALUE",
        "Run `serve --NAME VALUE`.",
    ] {
        for (name, secret, label) in &secrets {
            let written = |value: &str| form.replace("NAME", name).replace("VALUE", value);
            let masked = written(&format!("[bib:masked {label}]"));
            assert_eq!(mask(&written(secret)), masked);
            assert_eq!(mask(&masked), masked);
        }
    }
}

#[test]
fn prose_hashes_code_and_placeholders_are_left_alone() {
    let hashes = ["9f8a7c6b".repeat(8), "9F8A7C6B".repeat(8)].join("\n");
    for text in [
        &hashes,
        &private_key("\n").replace("RSA PRIVATE KEY", "CERTIFICATE"),
        "Fixed in 9f8a7c6b5d4e3f2a1b0c9d8e7f6a5b4c3d2e1f0a, id 123e4567-e89b-12d3-a456-426614174000.",
        "integrity sha512-Zm9vYmFyYmF6cXV4MTIzNDU2Nzg5MGFiY2RlZmdoaWprbG1ub3A=",
        "See [[task-ant-colony-optimisation-for-the-scheduler]] and sk-learn-compatible-estimators.",
        "let token = self.tokenizer.next_token(); let secret = secrets.token_urlsafe(32);",
        "api_key = os.environ[\"ANTHROPIC_API_KEY\"]; token: ${{ secrets.GITHUB_TOKEN }}",
        "const accessToken = getAccessTokenFromRequest(request); token = response.data.accessToken",
        "export ANTHROPIC_API_KEY=sk-ant-your-key-goes-in-here; GH=ghp_xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx",
        "Authorization: Bearer YOUR_ACCESS_TOKEN_HERE. Use bearer authentication/authorization.",
        "The password: something memorable. password = sha256(salt), password=\"password123\"",
        "postgres://user:password@localhost:5432/db, http://localhost:8080/@me, redis://:$PASS@cache",
        "https://example-user:example-password@a.invalid/",
        "A key file begins with -----BEGIN PRIVATE KEY----- and ends with -----END PRIVATE KEY-----.",
        "<input type=\"password\" id=\"field123\">, user:<password>@host1.invalid, password = \"env(DB_PASS1)\"",
        "token: str = \"getUserByIdAndName\"; token_url = \"https://a.invalid/9f8a7c6b5d4e3f2a1b0c/oauth2\"",
        "max_tokens: 4000000000000000, secret: kubernetes/production/database-2026",
    ] {
        assert_eq!(mask(text), text);
    }
}

#[test]
fn key_files_are_known_by_name() {
    for path in
        [".env", "app/.env.production", "prod.ENV", "certs/site.pem", "home/.ssh/config", "a/id_ed25519"]
    {
        assert!(is_secret_file(path), "{path}");
    }
    for path in ["docs/env.md", "src/key.rs", "docs/secrets.md", "src/credentials/mod.rs", "environment.yml"]
    {
        assert!(!is_secret_file(path), "{path}");
    }
}

#[test]
fn a_planted_key_reaches_neither_the_server_nor_the_record() {
    let (bench, job, secret) = (Bench::queued([count(1)]), Job::default(), random(40));
    let ask =
        Ask { system: format!("token = {secret}"), ..question(&format!("Log in with ghp_{secret} today.")) };
    let call = bench.gate(&job).ask::<Count>(&ask).unwrap().call;
    let request = &bench.model.requests()[0];
    assert_eq!(request.prompt(), "Log in with [bib:masked key] today.");
    assert!(
        !request.body.contains(&secret)
            && !json!(show_call(&bench.vault, call).unwrap()).to_string().contains(&secret)
    );
}
