//! The procedural macros of shades. Depend on `shades-core`, which re-exports them.
//!
//! `item` keeps each of the user's items as it is and adds hidden ones that lead to its graph.
//! `body` turns a function's body into that graph. `library` does the same for shades' own library.

#![forbid(unsafe_code)]

mod body;
mod by_name;
mod declared;
mod editor;
mod fragments;
mod item;
mod library;
mod names;
mod project;
mod recovery;
mod seen;
mod std_traits;
mod tokens;
mod unsupported;
mod visit_mut;

use declared::Declared;
use proc_macro::TokenStream;

/// Makes a `fn`, `struct`, `enum`, `impl`, `trait` or inline `mod` usable in shaders.
///
/// The item stays ordinary Rust. On a `mod` the attribute covers every item inside.
///
/// An argument marks an entry point, and gives it a `stage()` function, called as `name::stage()`. The stages are
/// `vertex`, `tess_control(points)`, `tess_evaluation(domain, ..)`, `geometry`, `fragment` and `compute(x, y, z)`.
///
/// `#[shader(slices)]` lets a trait be implemented for slices where the macro does not see that impl.
/// `#[shader(closures)]` lets closures implement a trait, or be passed where generic code asks for one of your traits.
/// On an item without such bounds, it lets each type parameter be a closure or iterator.
#[proc_macro_attribute]
pub fn shader(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let expand = |item| {
        in_file(&input, |declared| match item {
            // A module shows its own names.
            syn::Item::Mod(_) => item::expand(arguments.into(), item, &declared.only_surroundings()),
            _ => {
                let own = declared.for_item(&item);
                item::expand(arguments.into(), item, own.as_ref().unwrap_or(declared))
            }
        })
    };
    recovery::expand(fragments::delimit(&input), expand).into()
}

/// Applies [`#[shader]`](macro@shader) to each of the items inside.
#[proc_macro]
pub fn shades(input: TokenStream) -> TokenStream {
    let expand = |file: syn::File| in_file(&input, |declared| item::expand_all(file.items, declared));
    recovery::expand(fragments::delimit(&input), expand).into()
}

/// Expands `input` with what the file around it shows.
fn in_file(
    input: &TokenStream,
    expand: impl FnOnce(&Declared) -> proc_macro2::TokenStream,
) -> proc_macro2::TokenStream {
    let (around, error) = match seen::file::around(input) {
        Ok(around) => (around, None),
        Err(stale) => (Default::default(), Some(stale.into_compile_error())),
    };
    let mut output = expand(&around.declared);
    output.extend(
        around.plain_impls.iter().filter_map(|block| item::plain::refusals(block, &around.declared)).chain(error),
    );
    output
}

/// Compiles a module of `shades-core`'s library.
#[doc(hidden)]
#[proc_macro_attribute]
pub fn library(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let owners = syn::parse_macro_input!(arguments as library::Owners);
    let module = syn::parse_macro_input!(input as syn::ItemMod);
    library::expand(&owners, module).unwrap_or_else(syn::Error::into_compile_error).into()
}

/// Declares glam's swizzles for `shades-core`'s library.
#[doc(hidden)]
#[proc_macro]
pub fn swizzles(_: TokenStream) -> TokenStream {
    library::swizzles().into()
}

/// Declares, for `shades-core`, the constants that stand for what the macro sees without a witness.
#[doc(hidden)]
#[proc_macro]
pub fn seen_callees(_: TokenStream) -> TokenStream {
    [seen::callees(), seen::common::constants()].into_iter().map(TokenStream::from).collect()
}

/// Declares the siblings of std's traits, and the commonest stand-ins, for `shades-core`.
#[doc(hidden)]
#[proc_macro]
pub fn std_methods(_: TokenStream) -> TokenStream {
    [by_name::modules(), body::Fallbacks::common()].into_iter().map(TokenStream::from).collect()
}
