mod key;
mod settings;
mod spending;

/// Pages that share tags and have no `related`, so that `enrich` asks a model about each.
fn add_pages(vault: &bib_testkit::Scratch, count: usize) {
    let crops = ["tomato", "lettuce", "pepper", "garlic", "melon"];
    for number in 0..count {
        let crop = crops[number % crops.len()];
        let body =
            format!("Bed {number} grows {crop}. Water the {crop} at dawn, and check its valve each week.");
        vault.write(
            &format!("beds/bed-{number}.md"),
            format!("---\ntags: [{crop}]\n---\n# Bed {number}\n\n{body}\n"),
        );
    }
}
