//! The calls that were made: what each sent, got back and cost.

use rusqlite::{OptionalExtension, Row};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{CallId, CallState, ModelError, Purpose, ledger, wire};
use crate::{
    Result, Vault,
    clock::Millis,
    db::{self, Db, Json, Word},
    log::{LogPeriod, Span},
    settings::{Caps, Provider, Settings},
};

const SUMMARY: &str = "id, time, run, purpose, subject, model, state, input_tokens, cache_write_tokens,
    cache_read_tokens, output_tokens, cost_usd, assumed, duration_ms, error, fingerprint IS NOT NULL";
const LONGEST_PAGE: u32 = 1_000;

#[derive(Clone, Debug, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default)]
pub struct CallsRequest {
    /// All time unless given.
    pub period: Option<LogPeriod>,
    pub purpose: Option<Purpose>,
    /// The dearest first. Otherwise the newest.
    pub by_cost: bool,
    pub offset: u32,
    /// At most 1,000.
    pub limit: u32,
}

impl Default for CallsRequest {
    fn default() -> Self {
        Self { period: None, purpose: None, by_cost: false, offset: 0, limit: 50 }
    }
}

#[derive(Clone, Debug, Default, Serialize, specta::Type, schemars::JsonSchema)]
pub struct CallList {
    pub calls: Vec<CallSummary>,
    /// Of all the calls that match, on any page.
    pub total: u32,
    pub total_cost_usd: f64,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct CallSummary {
    pub id: CallId,
    pub time: Millis,
    pub run: String,
    pub purpose: Purpose,
    pub subject: String,
    pub model: String,
    pub state: CallState,
    pub input_tokens: i64,
    pub cache_write_tokens: i64,
    pub cache_read_tokens: i64,
    pub output_tokens: i64,
    pub cost_usd: f64,
    /// The cost is a worst case, because the server has not said what it used.
    pub cost_assumed: bool,
    pub duration_ms: Option<i64>,
    pub error: Option<ModelError>,
    /// An identical request gets this reply, and is not sent.
    pub reusable: bool,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct CallDetail {
    pub call: CallSummary,
    pub url: String,
    pub attempts: u32,
    pub request_id: Option<String>,
    /// The request's body, exactly.
    pub sent: Option<String>,
    /// The last reply's body, exactly.
    pub received: Option<String>,
    /// The texts inside those bodies, for reading.
    pub system: String,
    pub prompt: String,
    pub reply: Option<String>,
}

#[derive(Clone, Debug, Serialize, specta::Type, schemars::JsonSchema)]
pub struct Spend {
    pub today_usd: f64,
    pub month_usd: f64,
    pub caps: Caps,
}

#[derive(Clone, Debug, Default, Deserialize, specta::Type, schemars::JsonSchema)]
#[serde(default)]
pub struct RetryCallsRequest {
    /// If empty, every call whose reply could not be used.
    pub calls: Vec<CallId>,
}

#[derive(Clone, Debug, Default, Serialize, specta::Type, schemars::JsonSchema)]
pub struct RetriedCalls {
    pub calls: Vec<CallId>,
}

/// What this vault has spent, as the caps count it.
pub fn spend(vault: &Vault) -> Result<Spend> {
    let spent = vault.has_db().then(|| ledger::spent_today_and_this_month(&*vault.db()?)).transpose()?;
    let (today_usd, month_usd) = spent.unwrap_or_default();
    Ok(Spend { today_usd, month_usd, caps: Settings::load(vault.home())?.vault(vault.root()).caps })
}

pub fn list_calls(vault: &Vault, request: CallsRequest) -> Result<CallList> {
    let (from, until) = Span::bounds(request.period.as_ref())?;
    let Some(db) = books(vault)? else { return Ok(CallList::default()) };
    let matching = "FROM calls WHERE time BETWEEN ?1 AND ?2 AND (?3 IS NULL OR purpose = ?3)";
    let purpose = request.purpose.map(Word);
    let sql = format!("SELECT count(*), total(cost_usd) {matching}");
    let (total, total_cost_usd) = db.query_row(&sql, (from, until, &purpose), |row| row.try_into())?;
    let order = if request.by_cost { "cost_usd" } else { "time" };
    // The page is chosen in the index alone, so that only its own rows are read.
    let page = format!("SELECT id {matching} ORDER BY {order} DESC, id DESC LIMIT ?4 OFFSET ?5");
    let sql = format!("SELECT {SUMMARY} FROM calls WHERE id IN ({page}) ORDER BY {order} DESC, id DESC");
    let values = (from, until, &purpose, request.limit.min(LONGEST_PAGE), request.offset);
    Ok(CallList { calls: db::rows(&db, &sql, values, summary)?, total, total_cost_usd })
}

pub fn show_call(vault: &Vault, call: CallId) -> Result<CallDetail> {
    let sql = format!(
        "SELECT {SUMMARY}, url, attempts, request_id,
             (SELECT text FROM texts WHERE hash = sent) AS sent, (SELECT text FROM texts WHERE hash = received) AS received
         FROM calls WHERE id = ?1"
    );
    let found = books(vault)?.map(|db| db.query_row(&sql, [call], detail).optional()).transpose()?;
    Ok(found.flatten().ok_or(ModelError::NoSuchCall { call })?)
}

/// Stops reusing these calls' replies, so that the next run asks, and pays, again. Their record stays.
pub fn retry_calls(vault: &Vault, request: RetryCallsRequest) -> Result<RetriedCalls> {
    request.calls.iter().try_for_each(|&call| show_call(vault, call).map(drop))?;
    let Some(db) = books(vault)? else { return Ok(RetriedCalls::default()) };
    let sql = "UPDATE calls SET fingerprint = NULL WHERE fingerprint IS NOT NULL AND state != 'open'
                   AND iif(?1 = '[]', state != 'answered', id IN (SELECT value FROM json_each(?1))) RETURNING id";
    let mut calls = db::rows(&db, sql, [Json(&request.calls)], |row| row.get(0))?;
    calls.sort_unstable();
    Ok(RetriedCalls { calls })
}

/// The database, if there is one, with no dead call shown as under way.
fn books(vault: &Vault) -> Result<Option<Db<'_>>> {
    if !vault.has_db() {
        return Ok(None);
    }
    let mut db = vault.db()?;
    if db.prepare_cached("SELECT 1 FROM calls WHERE state = 'open'")?.exists([])? {
        db.write(|db| ledger::close_lost(vault, db))?;
    }
    Ok(Some(db))
}

fn summary(row: &Row) -> rusqlite::Result<CallSummary> {
    Ok(CallSummary {
        id: row.get(0)?,
        time: row.get(1)?,
        run: row.get(2)?,
        purpose: row.get::<_, Word<_>>(3)?.0,
        subject: row.get(4)?,
        model: row.get(5)?,
        state: row.get::<_, Word<_>>(6)?.0,
        input_tokens: row.get(7)?,
        cache_write_tokens: row.get(8)?,
        cache_read_tokens: row.get(9)?,
        output_tokens: row.get(10)?,
        cost_usd: row.get(11)?,
        cost_assumed: row.get(12)?,
        duration_ms: row.get(13)?,
        error: row.get::<_, Option<Json<_>>>(14)?.map(|error| error.0),
        reusable: row.get(15)?,
    })
}

fn detail(row: &Row) -> rusqlite::Result<CallDetail> {
    let (sent, received): (Option<String>, Option<String>) = (row.get("sent")?, row.get("received")?);
    let body: Value = serde_json::from_str(sent.as_deref().unwrap_or_default()).unwrap_or_default();
    let (provider, system, prompt) = match body.get("system") {
        Some(system) => (Provider::Anthropic, system, &body["messages"][0]["content"]),
        None => (Provider::Openai, &body["messages"][0]["content"], &body["messages"][1]["content"]),
    };
    let [system, prompt] = [system, prompt].map(|text| text.as_str().unwrap_or_default().to_owned());
    Ok(CallDetail {
        call: summary(row)?,
        url: row.get("url")?,
        attempts: row.get("attempts")?,
        request_id: row.get("request_id")?,
        reply: received.as_deref().and_then(|body| wire::completion(provider, body)).map(|reply| reply.text),
        sent,
        received,
        system,
        prompt,
    })
}
