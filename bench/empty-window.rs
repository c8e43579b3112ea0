//! A Tauri window with one heading and nothing else: what the benchmark holds the app's start and memory against.

use tauri::{WebviewUrl, WebviewWindowBuilder, http::Response};

fn main() -> tauri::Result<()> {
    tauri::Builder::default()
        .register_uri_scheme_protocol("empty", |_, _| {
            Response::builder()
                .header("Content-Type", "text/html")
                .body(b"<!doctype html><h1>Empty</h1>")
                .expect("the header is valid")
        })
        .setup(|app| {
            let mut window = app.config().app.windows[0].clone();
            window.url = WebviewUrl::CustomProtocol("empty://localhost".parse()?);
            WebviewWindowBuilder::from_config(app, &window)?.build()?;
            Ok(())
        })
        .run(tauri::generate_context!())
}
