mod key;
mod settings;
