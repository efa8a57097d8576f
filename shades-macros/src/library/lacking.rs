//! Inherent methods of std and glam that the library lacks.
//!
//! Rust prefers one to a trait's of the same name, so lookup must not pass over it to the sibling of that.

use crate::tokens::parse;
use proc_macro2::{Ident, TokenStream};
use syn::ext::IdentExt;

const NUMBERS: &str = "> f32; > i32; > u32; > isize; > usize";
const SLICES: &str = "T> [T]";

/// The types, each after its parameters; the receiver; and the names.
#[rustfmt::skip]
const ROWS: &[(&str, &str, &str)] = &[
    ("> f32", "self", "abs_sub classify"),
    (NUMBERS, "self", "to_be_bytes to_le_bytes to_ne_bytes"),
    ("> __glam::Mat2", "&self", "mul_transpose_vec2"),
    ("> __glam::Mat3; > __glam::Mat3A", "&self", "mul_transpose_vec3"),
    ("> __glam::Mat3A", "&self", "mul_transpose_vec3a"),
    ("> __glam::Mat4", "&self", "mul_transpose_vec4"),
    ("T> ::core::num::Wrapping<T>", "self", "reverse_bits"),
    ("B, C> ::core::ops::ControlFlow<B, C>", "self", "map_break map_continue"),
    ("T, E> ::core::result::Result<T, E>", "&self", "as_deref"),
    ("T, E> ::core::result::Result<T, E>", "&mut self", "as_deref_mut"),
    ("T: ::core::iter::Iterator> ::core::iter::Peekable<T>", "&mut self", "next_if_map next_if_map_mut"),
    ("T> ::core::slice::Iter<'_, T>; T, const N: usize> ::core::array::IntoIter<T, N>", "&self", "as_slice"),
    (SLICES, "&self", "as_array as_rchunks concat element_offset join rchunks_exact repeat rsplitn split_at_unchecked \
        split_inclusive splitn to_vec"),
    (SLICES, "&mut self", "as_mut_array as_rchunks_mut sort_by_cached_key split_at_mut_unchecked"),
];

fn rows(method: &Ident) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    let name = method.unraw().to_string();
    let with_it = ROWS.iter().filter(move |(_, _, names)| names.split(' ').any(|known| known == name));
    with_it.map(|&(types, receiver, _)| (types, receiver))
}

pub fn has(method: &Ident) -> bool {
    rows(method).next().is_some()
}

/// A trait with a sibling of `method` that refuses to be called, in the words of `bound`, for each row that has it.
pub fn refusals(method: &Ident, bound: Ident) -> impl Iterator<Item = TokenStream> + use<> {
    let (name, sibling) = (method.unraw().to_string(), crate::names::method_sibling(method));
    rows(method).map(move |(types, receiver)| {
        let sized = if receiver == "self" { ": ::core::marker::Sized" } else { "" };
        let implement = |ty: &str| {
            let (params, ty) = ty.split_once('>').unwrap_or_default();
            // On the wrapper it comes before the trait's, and so the error is in our words.
            let first = match receiver {
                "self" => Some(format!("__InShader<{ty}>")),
                "&self" => Some(format!("__InShader<&{ty}>")),
                _ => None,
            };
            first
                .as_deref()
                .into_iter()
                .chain([ty])
                .map(|on| format!("impl<{params}> __Lacking_{name} for {on} {{}}"))
                .collect::<String>()
        };
        let impls: String = types.split(';').map(implement).collect();
        parse(&format!(
            "trait __Lacking_{name} {sized} {{
                fn {sibling}<A: {bound}>({receiver}, _: A, _: &impl ::core::marker::Sized) -> A::Sibling {{ __any() }}
            }} {impls}"
        ))
    })
}
