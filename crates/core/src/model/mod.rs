//! The gate that every model call passes: it checks the caps, hides secrets, retries, and records usage and cost.

mod access;
mod ask;
mod calls;
mod endpoint;
mod error;
mod exchange;
mod gate;
mod http;
mod key;
mod ledger;
mod schema;
pub mod secrets;
mod setup;
#[cfg(test)]
mod tests;
mod wire;

pub use self::{
    access::{KeyStatus, KeyTest, SetKeyRequest, key_status, remove_key, set_key, test_key},
    ask::{Answer, Ask, CallId, CostEstimate, Estimator, Purpose, tokens_in},
    calls::{
        CallDetail, CallList, CallSummary, CallsRequest, RetriedCalls, RetryCallsRequest, Spend, list_calls,
        retry_calls, show_call, spend,
    },
    endpoint::Endpoint,
    error::{CapPeriod, ModelError},
    gate::Gate,
    key::KeySource,
    ledger::CallState,
    schema::{schema_of, schema_within},
    setup::{
        ChangeSettingsRequest, ModelPrice, SetPriceRequest, SettingsView, change_settings, set_price,
        show_settings,
    },
};
