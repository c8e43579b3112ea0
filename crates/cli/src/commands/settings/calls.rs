use bib_core::{
    Result,
    log::LogPeriod,
    model::{self, CallDetail, CallId, CallList, CallSummary, CallsRequest, Purpose, RetryCallsRequest},
};

use super::field;
use crate::{
    context::Context,
    terminal::{self, BAD, FAINT, STRONG, Screen, count, dollars, word},
};

#[derive(clap::Subcommand)]
pub enum Action {
    /// List calls, the newest first
    List(Filter),
    /// Show one call in full
    Show {
        id: CallId,
        /// Show the HTTP bodies, in place of the texts inside them
        #[arg(long)]
        raw: bool,
    },
    /// Stop reusing stored replies, so that the next run asks, and pays, again
    Retry {
        /// By default, every call that was cut off, refused or unusable
        ids: Vec<CallId>,
    },
}

#[derive(clap::Args, Default)]
pub struct Filter {
    /// The first day, such as 2027-01-31
    #[arg(long, value_name = "DAY")]
    from: Option<String>,
    /// The last day. Without --from, the week that ends on it
    #[arg(long, value_name = "DAY")]
    to: Option<String>,
    /// triage, writing, mirror or links
    #[arg(long, value_parser = terminal::parse_word::<Purpose>)]
    purpose: Option<Purpose>,
    /// The dearest first
    #[arg(long)]
    by_cost: bool,
    /// How many to show, up to 1000 [default: 50]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// How many to skip
    #[arg(long, value_name = "N", default_value_t)]
    offset: u32,
}

pub fn run(action: Option<Action>, cx: &Context) -> Result<()> {
    let vault = cx.vault()?;
    match action.unwrap_or(Action::List(Filter::default())) {
        Action::List(Filter { from, to, purpose, by_cost, limit, offset }) => {
            let limit = limit.unwrap_or(CallsRequest::default().limit);
            let period =
                (from.is_some() || to.is_some()).then(|| LogPeriod { from, to, ..LogPeriod::default() });
            cx.show(
                &model::list_calls(&vault, CallsRequest { period, purpose, by_cost, offset, limit })?,
                list,
            )
        }
        Action::Show { id, raw } => {
            cx.show(&model::show_call(&vault, id)?, |screen, call| show(screen, call, raw))
        }
        Action::Retry { ids } => {
            cx.show(&model::retry_calls(&vault, RetryCallsRequest { calls: ids })?, |screen, retried| {
                match retried.calls.len() {
                    0 => screen.line("No such reply is being reused, so the next run asks anyway."),
                    calls => {
                        screen.line(format!("{} will be made again by the next run.", count(calls, "call")))
                    }
                };
            })
        }
    }
}

fn cost(call: &CallSummary) -> String {
    format!("{}{}", if call.cost_assumed { "at most " } else { "" }, dollars(call.cost_usd))
}

fn list(screen: &mut Screen, list: &CallList) {
    if list.total == 0 {
        screen.line("No calls.");
        return;
    }
    let rows = list.calls.iter().map(|call| {
        [
            call.id.to_string(),
            terminal::time(call.time),
            word(call.purpose),
            word(call.state),
            (call.input_tokens + call.cache_write_tokens + call.cache_read_tokens).to_string(),
            call.output_tokens.to_string(),
            cost(call),
            call.subject.clone(),
        ]
    });
    screen.table(["Call", "Time", "Purpose", "State", "In", "Out", "Cost", "About"], rows);
    let (all, cost) = (count(list.total as usize, "call"), dollars(list.total_cost_usd));
    screen.line_in(FAINT, format!("Showing {} of {all}, which cost {cost} in all.", list.calls.len()));
}

fn show(screen: &mut Screen, detail: &CallDetail, raw: bool) {
    let call = &detail.call;
    field(screen, "Call", format!("{}, {}, {}", call.id, terminal::time(call.time), word(call.state)));
    field(screen, "For", format!("{} {}", word(call.purpose), call.subject));
    field(screen, "Model", format!("{} at {}", call.model, detail.url));
    let cache =
        format!("{} written to the cache, {} read from it", call.cache_write_tokens, call.cache_read_tokens);
    field(screen, "Tokens", format!("{} in, {cache}, {} out", call.input_tokens, call.output_tokens));
    field(screen, "Cost", cost(call));
    if let Some(milliseconds) = call.duration_ms {
        field(screen, "Took", format!("{milliseconds} ms, {}", count(detail.attempts as usize, "attempt")));
    }
    if let Some(id) = &detail.request_id {
        field(screen, "Request", id);
    }
    if let Some(error) = &call.error {
        screen.line_in(BAD, error);
    }
    let parts = if raw {
        vec![("Sent", detail.sent.as_ref()), ("Received", detail.received.as_ref())]
    } else {
        let reply = detail.reply.as_ref().or(detail.received.as_ref());
        vec![("Instructions", Some(&detail.system)), ("Prompt", Some(&detail.prompt)), ("Reply", reply)]
    };
    for (title, text) in parts {
        screen
            .line("")
            .line_in(STRONG, title)
            .line(text.map_or("(nothing)".to_owned(), |text| text.replace("\r\n", "\n")));
    }
}
