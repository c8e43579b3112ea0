//! Fits the link ranker's fixed weights on well-linked vaults, and prints them.
//!
//! ```sh
//! cargo run --release -p bib-core --example fit_links -- VAULT... > weights.json
//! mv weights.json crates/core/src/enrich/rank/fixed_weights.json
//! ```

use std::{error::Error, path::Path};

use bib_core::{Home, Vault, enrich};

fn main() -> Result<(), Box<dyn Error>> {
    let home = Home::from_env()?;
    let vaults = std::env::args_os().skip(1).map(|folder| Vault::open(&home, Path::new(&folder)));
    let vaults = vaults.collect::<Result<Vec<_>, _>>()?;
    if vaults.is_empty() {
        return Err("name the folders of one or more vaults that have many links".into());
    }
    println!("{}", serde_json::to_string_pretty(&enrich::fit_fixed_weights(&vaults)?)?);
    Ok(())
}
