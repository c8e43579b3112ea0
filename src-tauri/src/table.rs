//! Turns each line of the table in `commands.rs` into a typed command that runs off the main thread.

macro_rules! commands {
    (
        window { $($module:ident :: $own:ident,)* }
        home { $($h:ident($($h_arg:ident: $h_type:ty),*) -> $h_answer:ty = $h_call:expr;)* }
        vault { $($v:ident($($v_arg:ident: $v_type:ty),*) -> $v_answer:ty = $v_call:expr;)* }
        jobs { $($j:ident($($j_arg:ident: $j_type:ty),*) -> $j_answer:ty = $j_call:expr;)* }
    ) => {
        $(
            #[tauri::command]
            #[specta::specta]
            async fn $h(app: AppHandle, $($h_arg: $h_type),*) -> Answer<$h_answer> {
                let call: fn(&Home, $($h_type),*) -> bib_core::Result<$h_answer> = $h_call;
                off_thread(move || Ok(call(&app.state::<Desk>().home, $($h_arg),*)?)).await
            }
        )*
        $(
            #[tauri::command]
            #[specta::specta]
            async fn $v(app: AppHandle, $($v_arg: $v_type),*) -> Answer<$v_answer> {
                let vault = app.state::<Desk>().vault()?;
                let call: fn(&Vault, $($v_type),*) -> bib_core::Result<$v_answer> = $v_call;
                off_thread(move || Ok(call(&vault, $($v_arg),*)?)).await
            }
        )*
        $(
            #[tauri::command]
            #[specta::specta]
            async fn $j(app: AppHandle, $($j_arg: $j_type),*) -> Answer<$j_answer> {
                let vault = app.state::<Desk>().vault()?;
                let call: fn(&Vault, $($j_type,)* &Job) -> bib_core::Result<$j_answer> = $j_call;
                jobs::run(app, stringify!($j), move |job| Ok(call(&vault, $($j_arg,)* job)?)).await
            }
        )*

        fn all() -> tauri_specta::Commands<tauri::Wry> {
            tauri_specta::collect_commands![$($module::$own,)* $($h,)* $($v,)* $($j,)*]
        }
    };
}

pub(crate) use commands;
