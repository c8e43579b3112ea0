//! The model calls as a spreadsheet.

use serde::Deserialize;

use super::snapshot::Snapshot;
use crate::{
    Result, Vault,
    log::{LogPeriod, Sheet, SheetWriter, Span},
};

#[derive(Clone, Debug, Default, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default)]
pub struct CallsCsvRequest {
    /// All calls unless given.
    pub period: Option<LogPeriod>,
}

const TEXTS: [&str; 4] = ["purpose", "subject", "model", "state"];
const COUNTS: [&str; 6] =
    ["id", "attempts", "input_tokens", "cache_write_tokens", "cache_read_tokens", "output_tokens"];

/// Newest first. What was sent and received stays out: a spreadsheet gets passed around.
pub fn calls_csv(vault: &Vault, request: CallsCsvRequest) -> Result<Sheet> {
    let columns = format!("time,{},{},cost_usd,assumed", TEXTS.join(","), COUNTS.join(","));
    let select =
        format!("SELECT {columns} FROM calls WHERE time BETWEEN ?1 AND ?2 ORDER BY time DESC, id DESC");
    let mut sheet = SheetWriter::new(&columns);
    Snapshot::of(vault)?.rows(&select, Span::bounds(request.period.as_ref())?, |row| {
        sheet.time(row.get("time")?);
        for column in TEXTS {
            sheet.text(&row.get::<_, String>(column)?);
        }
        for column in COUNTS {
            sheet.value(row.get::<_, i64>(column)?);
        }
        sheet.value(row.get::<_, f64>("cost_usd")?).value(row.get::<_, bool>("assumed")?).end_row();
        Ok(())
    })?;
    Ok(sheet.finish())
}
