//! The hidden items that stand beside a user's items, and what can be told from a name.

use crate::tokens::parse;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::LazyLock;
use syn::ext::IdentExt;

/// The path to the support items. The prelude also exports `shades_core`, so a renamed crate works.
pub fn support(span: Span) -> TokenStream {
    quote_spanned!(span=> shades_core::__private)
}

/// Keeps a hidden item out of the docs and away from lints, which have the original to look at.
pub fn hidden() -> TokenStream {
    let quiet = quiet();
    quote!(#[doc(hidden)] #quiet)
}

/// The same for a struct without fields.
pub fn hidden_type() -> TokenStream {
    allow("#[doc(hidden)]", "dead_code, non_camel_case_types")
}

pub fn quiet() -> TokenStream {
    allow(
        "",
        "unused, nonstandard_style, unused_qualifications, trivial_casts, trivial_numeric_casts,
        unconditional_panic, arithmetic_overflow, overflowing_literals, unused_results",
    )
}

/// rustc's work grows with each lint that is named, so Clippy's are left out where they cannot run.
fn allow(before: &str, lints: &str) -> TokenStream {
    const ALWAYS: &str = "warnings, unreachable_pub, missing_debug_implementations, missing_copy_implementations";
    let of_clippy = if crate::editor::is_clippy() {
        "clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction"
    } else {
        ""
    };
    parse(&format!("{before} #[allow({ALWAYS}, {lints}, {of_clippy})]"))
}

// A sibling's name appears in rustc's error when it is missing, so it says what is wrong.

/// Takes the same receiver as the method `name`, so that rustc's lookup finds both in one place.
pub fn method_sibling(name: &Ident) -> Ident {
    format_ident!("{}__is_not_a_shader_method", name.unraw(), span = name.span())
}

/// Stands for `name` in a path such as `Type::name`.
pub fn path_sibling(name: &Ident) -> Ident {
    format_ident!("{}__is_not_a_shader_function", name.unraw(), span = name.span())
}

/// Carries a path's explicit generic arguments to the path sibling.
pub fn explicit_sibling(name: &Ident) -> Ident {
    format_ident!("{}__takes_no_generic_arguments", name.unraw(), span = name.span())
}

pub fn graph_sibling(name: &Ident) -> Ident {
    format_ident!("{}__graph", name.unraw(), span = name.span())
}

pub fn callee_sibling(name: &Ident) -> Ident {
    format_ident!("{}__callee", name.unraw(), span = name.span())
}

/// The twin of a function that [has a key](crate::declared::TwinKey). `shades-core` knows the suffix.
pub fn keyed_twin(name: &Ident) -> Ident {
    format_ident!("{}__twin", name.unraw(), span = name.span())
}

/// A constant that says that the type's inherent `name` is a shader function.
pub fn inherent_marker(name: &Ident) -> Ident {
    format_ident!("{}__is_inherent", name.unraw(), span = name.span())
}

/// The primitive types that shaders have, in the order of `seen::Lane`.
pub const SCALARS: [&str; 6] = ["f32", "i32", "u32", "isize", "usize", "bool"];

/// Whether a path segment is a type or trait, rather than a module.
pub fn is_type(name: &Ident) -> bool {
    const OTHERS: [&str; 11] = ["f64", "i8", "i16", "i64", "i128", "u8", "u16", "u64", "u128", "char", "str"];
    is_capitalised(name) || SCALARS.iter().chain(&OTHERS).any(|primitive| name == primitive)
}

/// Whether the type of this name is a primitive, or one of glam's vectors, matrices and quaternions.
pub fn is_built_in_type(name: &Ident) -> bool {
    let text = name.to_string();
    let stem = text.trim_start_matches(['I', 'U', 'B']).trim_end_matches('A').trim_end_matches(['2', '3', '4']);
    (is_type(name) && !is_capitalised(name)) || text == "Quat" || (matches!(stem, "Vec" | "Mat") && stem != text)
}

/// Whether this is one of the generic types or variants of std and shades that shaders name most.
pub fn is_foreign_generic(name: &Ident) -> bool {
    let text = name.to_string();
    matches!(&*text, "Option" | "Some" | "Result" | "Ok" | "Err" | "Range")
        || text.starts_with("Texture")
        || text.starts_with("Image")
}

/// Whether this is spelled like `xzy` or `with_xy`.
pub fn is_swizzle(method: &str) -> bool {
    method.trim_start_matches("with_").chars().all(|lane| "xyzw".contains(lane))
}

/// Whether Rust's conventions make this a type, variant or constant, rather than a variable or function.
pub fn is_capitalised(name: &Ident) -> bool {
    name.unraw().to_string().trim_start_matches('_').starts_with(char::is_uppercase)
}

/// Whether Rust's conventions make this a constant.
pub fn is_screaming(name: &Ident) -> bool {
    is_capitalised(name) && !name.unraw().to_string().contains(char::is_lowercase)
}

/// The functions of std and glam that shaders can call. They have no twin, so the library lends one.
pub fn is_library_function(name: &Ident) -> bool {
    const OF_GLAM: &str = "vec2 vec3 vec3a vec4 ivec2 ivec3 ivec4 uvec2 uvec3 uvec4 bvec2 bvec3 bvec3a bvec4 bvec4a \
        mat2 mat3 mat3a mat4 quat";
    const OF_STD: &str = "swap replace take drop forget discriminant min max min_by max_by min_by_key max_by_key \
        identity from_fn from_ref from_mut empty once once_with repeat repeat_n repeat_with successors zip";
    // Every call asks.
    static NAMES: LazyLock<HashSet<String>> =
        LazyLock::new(|| OF_GLAM.split(' ').chain(OF_STD.split(' ')).map(str::to_owned).collect());
    NAMES.contains(&name.to_string())
}

/// Whether the prelude of shades or std may have a function or constructor of this name.
pub fn may_be_in_prelude(name: &Ident) -> bool {
    const STARTS: &str =
        "Some Ok Err drop size_of align_of discard dpd fwidth pack unpack subgroup_ storage_barrier workgroup_barrier";
    let text = name.to_string();
    // glam's constructors, with any features.
    let is_constructor = ["vec", "mat", "quat"].iter().any(|stem| {
        let kind = text.trim_end_matches('a').trim_end_matches(['2', '3', '4']).strip_suffix(stem);
        kind.is_some_and(|kind| text.len() <= kind.len() + 5 && kind.len() <= 5)
    });
    is_constructor || STARTS.split(' ').any(|start| text.starts_with(start))
}

/// Whether a macro of this name could not be imported, because one of rustc's attributes has it too.
pub fn is_built_in_attribute(name: &Ident) -> bool {
    const PREFIXES: &str = "cfg crate_ default_ export_ ffi_ link macro_ must_ no_ panic_ proc_ reexport_ register_ \
        rustc_ test_ unstable windows_ allow";
    const NAMES: &str = "automatically_derived cold collapse_debuginfo compiler_builtins const_continue const_trait \
        coroutine coverage custom_mir debugger_visualizer define_opaque deny deprecated doc expect feature forbid \
        force_target_feature fundamental ignore inline instruction_set lang loop_match marker may_dangle \
        move_size_limit naked needs_allocator needs_panic_runtime non_exhaustive optimize patchable_function_entry \
        path pattern_complexity_limit pin_v2 prelude_import profiler_runtime recursion_limit repr sanitize \
        should_panic stable target_feature thread_local track_caller type_const type_length_limit used warn";
    let name = name.unraw().to_string();
    NAMES.split(' ').any(|known| name == known) || PREFIXES.split(' ').any(|prefix| name.starts_with(prefix))
}

/// Whether a dependency has this name, as `noise` or `rand` may. rustc finds an import of it ambiguous, if a macro has
/// declared it too. Only rustc's own arguments can tell.
pub fn is_crate(name: &Ident) -> bool {
    name == "core" || name == "std" || dependencies().iter().any(|(known, _)| name == known)
}

/// The name and the compiled library of each.
pub fn dependencies() -> &'static [(String, PathBuf)] {
    static CRATES: LazyLock<Vec<(String, PathBuf)>> = LazyLock::new(|| {
        let arguments: Vec<_> = std::env::args_os().map(|argument| argument.to_string_lossy().into_owned()).collect();
        let given = arguments.array_windows().filter_map(|[before, own]| match own.strip_prefix("--extern=") {
            None => (before == "--extern").then_some(own.as_str()),
            joined => joined,
        });
        // Each is `[options:]name[=path]`.
        let parts = given.map(|it| it.split_once('=').unwrap_or((it, "")));
        parts.filter_map(|(name, path)| Some((name.rsplit(':').next()?.to_owned(), path.into()))).collect()
    });
    &CRATES
}
