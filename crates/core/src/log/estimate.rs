//! What tokens cost when nothing but their number is known.

pub(crate) const COST_ASSUMPTION: &str = "Bibliotecario's own calls count at their recorded cost. A row with \
    only tokens_used is estimated at 70% input and 30% output, at Haiku 4.5's price of $1 and $5 per million tokens.";

pub(crate) const INPUT_PERCENT: i64 = 70;
const INPUT_USD_PER_MILLION: i64 = 1;
const OUTPUT_USD_PER_MILLION: i64 = 5;
pub(super) const NANO_USD_PER_TOKEN: i64 =
    10 * (INPUT_PERCENT * INPUT_USD_PER_MILLION + (100 - INPUT_PERCENT) * OUTPUT_USD_PER_MILLION);

/// A recorded cost in billionths of a dollar, plus the estimate for tokens that came without one.
pub(crate) fn cost_usd(nano_usd: i64, estimated_tokens: i64) -> f64 {
    (nano_usd as f64 + estimated_tokens as f64 * NANO_USD_PER_TOKEN as f64) / 1e9
}
