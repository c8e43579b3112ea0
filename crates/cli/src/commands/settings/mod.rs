//! `bib settings`, `bib key`, `bib calls` and `bib spend`.

mod calls;
mod key;
mod price;

use bib_core::{
    Result,
    model::{self, ChangeSettingsRequest, SettingsView},
    settings::{Provider, SettingsError},
};

use crate::{
    context::Context,
    terminal::{FAINT, Screen, WARN, dollars},
};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Show or change the model, its price and this vault's caps
    #[command(after_help = "Examples:
  bib settings
  bib settings set --provider anthropic
  bib settings set --provider openai --url http://localhost:11434 --model qwen3:8b
  bib settings price --free
  bib settings set --day-cap 5")]
    Settings {
        #[command(subcommand)]
        action: Option<Action>,
    },
    /// Store, test or remove the API key
    #[command(after_help = "Examples:
  bib key                            where the key comes from
  bib key set                        asks for it
  pass show anthropic | bib key set
  bib key test")]
    Key {
        #[command(subcommand)]
        action: Option<key::Action>,
    },
    /// See what each model call sent, got back and cost
    #[command(after_help = "Examples:
  bib calls
  bib calls list --from 2027-01-01 --purpose triage --by-cost
  bib calls show 12 --raw
  bib calls retry 12")]
    Calls {
        #[command(subcommand)]
        action: Option<calls::Action>,
    },
    /// Show what this vault has spent today and this month, against its caps
    Spend,
}

#[derive(clap::Subcommand)]
pub enum Action {
    /// Show the settings in force
    Show,
    /// Change settings. An empty text, or 0 for --timeout or --parallel, restores the default
    Set(Changes),
    /// Give a model's whole price, in dollars per million tokens
    Price(price::NewPrice),
    /// List the known prices
    Prices,
}

#[derive(clap::Args)]
#[command(arg_required_else_help = true, allow_negative_numbers = true)]
pub struct Changes {
    /// none, anthropic, or openai for any compatible server
    #[arg(long)]
    provider: Option<Provider>,
    /// The provider's server, such as http://localhost:11434
    #[arg(long)]
    url: Option<String>,
    /// The model's name, as the server knows it
    #[arg(long)]
    model: Option<String>,
    /// Anthropic's id of the workspace, for a key that spans several
    #[arg(long, value_name = "ID")]
    workspace: Option<String>,
    /// How long one attempt may take
    #[arg(long, value_name = "SECONDS")]
    timeout: Option<u32>,
    /// How many calls run at once
    #[arg(long, value_name = "N")]
    parallel: Option<u32>,
    /// The most that one run may spend in this vault
    #[arg(long, value_name = "USD", value_parser = amount)]
    run_cap: Option<f64>,
    /// The most that this vault may spend in a day
    #[arg(long, value_name = "USD", value_parser = amount)]
    day_cap: Option<f64>,
    /// The most that this vault may spend in a calendar month
    #[arg(long, value_name = "USD", value_parser = amount)]
    month_cap: Option<f64>,
}

impl Command {
    pub fn run(self, cx: &Context) -> Result<()> {
        match self {
            Self::Settings { action } => action.unwrap_or(Action::Show).run(cx),
            Self::Key { action } => action.unwrap_or(key::Action::Status).run(cx),
            Self::Calls { action } => calls::run(action, cx),
            Self::Spend => cx.show(&model::spend(&cx.vault()?)?, |screen, spend| {
                let periods = [
                    ("Today", spend.today_usd, spend.caps.day),
                    ("This month", spend.month_usd, spend.caps.month),
                ];
                let rows =
                    periods.map(|(period, spent, cap)| [period.to_owned(), dollars(spent), dollars(cap)]);
                screen.table(["", "Spent", "Cap"], rows);
            }),
        }
    }
}

impl Action {
    fn run(self, cx: &Context) -> Result<()> {
        let vault = cx.vault()?;
        match self {
            Self::Show => cx.show(&model::show_settings(&vault)?, describe),
            Self::Prices => cx.show(&model::show_settings(&vault)?, price::list),
            Self::Price(price) => cx.show(&model::set_price(&vault, price.into())?, price::list),
            Self::Set(changes) => cx.show(&model::change_settings(&vault, changes.into())?, describe),
        }
    }
}

impl From<Changes> for ChangeSettingsRequest {
    fn from(changes: Changes) -> Self {
        let Changes { provider, url, model, workspace, timeout, parallel, run_cap, day_cap, month_cap } =
            changes;
        Self {
            provider,
            url,
            model,
            workspace,
            timeout_seconds: timeout,
            parallel,
            run_cap,
            day_cap,
            month_cap,
        }
    }
}

fn amount(typed: &str) -> Result<f64, SettingsError> {
    typed
        .trim()
        .trim_start_matches('$')
        .parse()
        .map_err(|_| SettingsError::BadAmount { typed: typed.to_owned() })
}

/// A line with its label in a column of its own.
fn field(screen: &mut Screen, label: &str, value: impl std::fmt::Display) {
    screen.styled(FAINT, format!("{label:<10}")).line(value);
}

fn describe(screen: &mut Screen, view: &SettingsView) {
    if view.provider == Provider::None {
        field(screen, "Provider", "none, so nothing leaves this machine");
    } else {
        field(screen, "Provider", view.provider);
        field(screen, "URL", view.url.as_deref().unwrap_or("not set: give it with --url"));
        field(screen, "Model", view.model.as_deref().unwrap_or("not set: give it with --model"));
        field(screen, "Price", view.price.as_ref().map_or("unknown".to_owned(), price::in_words));
    }
    if let Some((parallel, seconds)) = view.parallel.zip(view.timeout_seconds) {
        field(screen, "Calls", format!("{parallel} at once, each within {seconds} s"));
    }
    if let Some(workspace) = &view.saved.workspace {
        field(screen, "Workspace", workspace);
    }
    let [run, day, month] = [view.caps.run, view.caps.day, view.caps.month].map(dollars);
    field(screen, "Caps", format!("{run} a run, {day} a day, {month} a month, for this vault"));
    field(screen, "File", &view.file);
    if !view.overridden_by.is_empty() {
        screen.line_in(WARN, format!("The environment comes first: {}", view.overridden_by.join(", ")));
    }
    if view.model.is_some() && view.price.is_none() {
        let flags = if view.is_local { "--free" } else { "--input USD --output USD" };
        screen.line_in(
            WARN,
            format!("No call is made until the model has a price: bib settings price {flags}"),
        );
    }
}
