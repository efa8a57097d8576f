//! Leaves out, for rust-analyzer, what only a build needs.
//!
//! It would offer the siblings as completions, and merge the copy of a body into every hover.
//! The errors that come from those reach the editor through `cargo check`.

use std::sync::LazyLock;
use syn::{ImplItem, Item, TraitItem};

/// Whether rust-analyzer is running the macro, rather than rustc.
pub fn is_host() -> bool {
    static IS_HOST: LazyLock<bool> = LazyLock::new(|| {
        let program = std::env::current_exe().unwrap_or_default();
        program.file_name().is_some_and(|name| name.to_string_lossy().starts_with("rust-analyzer"))
    });
    *IS_HOST
}

/// Takes the hidden items out of an `impl` or trait.
pub fn remove_hidden_members(item: &mut Item) {
    match item {
        Item::Impl(block) => block.items.retain(|member| !matches!(member, ImplItem::Verbatim(_))),
        Item::Trait(definition) => definition.items.retain(|member| !matches!(member, TraitItem::Verbatim(_))),
        _ => {}
    }
}
