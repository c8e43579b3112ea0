//! Everything that the page can ask for. A core operation becomes a command by one line of the table:
//!
//! - `home` calls `operation(&Home, arguments...)`;
//! - `vault` calls `operation(&Vault, arguments...)`;
//! - `jobs` calls `operation(&Vault, arguments..., &Job)`, and shows in the sidebar until it ends.
//!
//! After a change, `cargo run -- --bindings` writes the TypeScript side.

use std::path::PathBuf;

use bib_core::*;
use specta_typescript::semantic;
use tauri::{AppHandle, Manager};
use tauri_specta::{Builder, ErrorHandlingMode, collect_events};

use crate::{
    desk::{self, Desk},
    failure::{Answer, off_thread},
    jobs, preferences, system,
    table::commands,
};

commands! {
    window {
        desk::resume_vault,
        desk::open_vault,
        desk::close_vault,
        desk::adopt_history,
        jobs::cancel_job,
        preferences::preferences,
        preferences::set_preferences,
        preferences::recent_vaults,
        preferences::forget_vault,
        system::choose_folder,
        system::choose_file,
        system::choose_save_path,
        system::open_in_editor,
        system::open_in_browser,
    }
    home {
        create_sample() -> PathBuf = |home| Ok(sample::create(home, &Job::default())?.root().to_owned());
        key_status() -> model::KeyStatus = model::key_status;
        set_key(request: model::SetKeyRequest) -> model::KeyStatus = model::set_key;
        remove_key() -> model::KeyStatus = model::remove_key;
        test_key() -> model::KeyTest = model::test_key;
    }
    vault {
        vault_status() -> desk::VaultStatus = desk::status;
        lost_vaults() -> Vec<moved::LostVault> = moved::candidates;

        // Review
        review_list(request: review::QueueRequest) -> review::Queue = review::list;
        review_preview(request: review::PreviewRequest) -> review::Preview = review::preview;
        approve(request: review::ApproveRequest) -> review::Approval = review::approve;
        reject(request: review::RejectRequest) -> review::QueueEntry = review::reject;
        reopen(id: review::ProposalId) -> review::QueueEntry = review::reopen;

        // Pipeline

        // Mirrors

        // Links

        // Health

        // Pages

        // History
        history_list(request: history::HistoryRequest) -> history::History = history::list;
        history_show(request: history::RunRequest) -> history::RunDetail = history::show;
        undo(request: history::UndoRequest) -> history::Undone = history::undo;

        // Settings
        show_settings() -> model::SettingsView = model::show_settings;
        change_settings(request: model::ChangeSettingsRequest) -> model::SettingsView = model::change_settings;
        set_price(request: model::SetPriceRequest) -> model::SettingsView = model::set_price;
    }
    jobs {
        // Review
        approve_clear(request: review::ApproveClearRequest) -> review::BulkApproval = review::approve_clear;

        // Pipeline

        // Mirrors

        // Links

        // Health
    }
}

pub fn interface() -> Builder<tauri::Wry> {
    Builder::new()
        .commands(all())
        .events(collect_events![desk::FolderOffered, desk::VaultChanged, jobs::JobReported])
        .typ::<crate::failure::CommandFailure>()
        .error_handling(ErrorHandlingMode::Throw)
        // Counts, ids and times stay far below 2^53, and no cost is ever NaN.
        .dangerously_cast_bigints_to_number()
        .semantic_types(semantic::Configuration::empty().enable_lossless_floats())
}
