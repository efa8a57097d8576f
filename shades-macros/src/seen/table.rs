//! The commonest functions of std and glam, whose callee and result follow from their owner and their name.
//!
//! Each method takes `self` by value. Lookup tries that first, and prefers an inherent method, so no trait of the user's
//! can take its place. One that comes from a trait needs that in scope; a rival is then ambiguous, which rustc refuses.
//! What is missing here is only slower to compile.

use super::Basic;
use crate::library::partial::{self, Row};
use crate::names;
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::collections::BTreeSet;
use std::collections::HashMap;
use std::sync::LazyLock;

const FLOATS: &str = "f32 Vec2 Vec3 Vec4";
const VECTORS: &str = "Vec2 Vec3 Vec4";
const INTEGER_VECTORS: &str = "IVec2 IVec3 UVec2 UVec3";

/// Owners, names, parameters and result. `Type::name` is a method of that trait, and `::name` is a free function.
#[rustfmt::skip]
const ROWS: &[(&str, &str, &str, &str)] = &[
    (FLOATS, "abs signum floor ceil trunc round fract recip sqrt exp exp2 ln log2 sin cos", "self", "Self"),
    (FLOATS, "min max rem_euclid", "self Self", "Self"),
    (FLOATS, "clamp mul_add", "self Self Self", "Self"),
    (FLOATS, "powf", "self f32", "Self"),
    ("f32", "tan asin acos atan tanh to_radians FloatExt::saturate FloatExt::fract_gl", "self", "f32"),
    ("f32", "atan2 FloatExt::step", "self f32", "f32"),
    ("f32", "FloatExt::lerp FloatExt::smoothstep", "self f32 f32", "f32"),
    ("f32", "powi", "self i32", "f32"),
    ("f32", "to_bits", "self", "u32"),
    ("f32", "from_bits", "u32", "f32"),
    (VECTORS, "normalize normalize_or_zero fract_gl saturate", "self", "Self"),
    (VECTORS, "length length_squared min_element max_element", "self", "f32"),
    (VECTORS, "dot distance", "self Self", "f32"),
    (VECTORS, "reflect", "self Self", "Self"),
    (VECTORS, "lerp refract", "self Self f32", "Self"),
    (VECTORS, "splat", "f32", "Self"),
    ("Vec3", "cross", "self Vec3", "Vec3"),
    ("Vec2", "extend", "self f32", "Vec3"),
    ("Vec3", "extend", "self f32", "Vec4"),
    ("Vec3", "truncate", "self", "Vec2"),
    ("Vec4", "truncate", "self", "Vec3"),
    ("Vec2", "new ::vec2", "f32 f32", "Self"),
    ("Vec3", "new ::vec3", "f32 f32 f32", "Self"),
    ("Vec4", "new ::vec4", "f32 f32 f32 f32", "Self"),
    ("IVec2", "new ::ivec2", "i32 i32", "Self"),
    ("IVec3", "new ::ivec3", "i32 i32 i32", "Self"),
    ("UVec2", "new ::uvec2", "u32 u32", "Self"),
    ("UVec3", "new ::uvec3", "u32 u32 u32", "Self"),
    (INTEGER_VECTORS, "min max", "self Self", "Self"),
    ("i32 u32 usize", "wrapping_add wrapping_sub wrapping_mul", "self Self", "Self"),
    ("i32", "abs", "self", "i32"),
    ("Mat2", "from_cols", "Vec2 Vec2", "Self"),
    ("Mat3", "from_cols", "Vec3 Vec3 Vec3", "Self"),
    ("Mat4", "from_cols", "Vec4 Vec4 Vec4 Vec4", "Self"),
];

/// A function of the table.
pub struct Callee {
    /// The constant in `witness::seen` that holds its fact.
    pub constant: String,
    pub result: Basic,
    /// The trait that a method comes from.
    pub home: Option<&'static str>,
    owner: Basic,
    params: &'static str,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Method(Basic),
    Associated(Basic),
    Free,
}

fn rows() -> impl Iterator<Item = ((Form, &'static str), Callee)> {
    let basic = |name| Basic::named(name).expect("the table names only such types");
    ROWS.iter().flat_map(move |&(owners, names, params, result)| {
        owners.split(' ').flat_map(move |owner| {
            names.split(' ').map(move |path| {
                let (home, name) = path.split_once("::").map_or((None, path), |(home, name)| (Some(home), name));
                let (constant, result) =
                    (format!("{owner}_{name}"), basic(if result == "Self" { owner } else { result }));
                let form = match home {
                    Some("") => Form::Free,
                    _ if params.starts_with("self") => Form::Method(basic(owner)),
                    _ => Form::Associated(basic(owner)),
                };
                let home = home.filter(|home| !home.is_empty());
                ((form, name), Callee { constant, result, home, owner: basic(owner), params })
            })
        })
    })
}

impl Callee {
    fn find(form: Form, name: &str) -> Option<&'static Self> {
        static ALL: LazyLock<HashMap<&str, Vec<(Form, Callee)>>> = LazyLock::new(|| {
            let mut all = HashMap::<_, Vec<_>>::new();
            rows().for_each(|((form, name), callee)| all.entry(name).or_default().push((form, callee)));
            all
        });
        ALL.get(name)?.iter().find(|(own, _)| *own == form).map(|(_, callee)| callee)
    }

    pub fn method(receiver: Basic, name: &str) -> Option<&'static Self> {
        Self::find(Form::Method(receiver), name)
    }

    pub fn associated(owner: Basic, name: &str) -> Option<&'static Self> {
        Self::find(Form::Associated(owner), name)
    }

    pub fn free(name: &str) -> Option<&'static Self> {
        Self::find(Form::Free, name)
    }
}

impl Basic {
    /// If `name` is a swizzle of this type: glam's trait, the result, and the lanes that it reads.
    pub fn swizzle(self, name: &str) -> Option<(&'static str, Self, [usize; 4])> {
        let (Self::Vector(lane, lanes), 2..=4) = (self, name.len()) else { return None };
        let mut read = [0; 4];
        for (position, letter) in read.iter_mut().zip(name.chars()) {
            *position = "xyzw"[..lanes.into()].find(letter)?;
        }
        let home = ["Vec2Swizzles", "Vec3Swizzles", "Vec4Swizzles"][usize::from(lanes) - 2];
        Some((home, Self::Vector(lane, name.len() as u8), read))
    }
}

/// A constant for each function's fact, which is found as a body's copy would find it.
///
/// Under `cfg(test)` rustc also checks each row against the real signature, with no trait in scope.
pub fn callees() -> TokenStream {
    let (mut constants, mut checks, mut partial) = (Vec::new(), Vec::new(), BTreeSet::new());
    for ((form, name), Callee { constant, result, home, owner, params }) in rows() {
        let [name, constant, result, owner] =
            [name, &constant, &result.to_string(), &owner.to_string()].map(|text| format_ident!("{text}"));
        let (method, function) = (names::method_sibling(&name), names::path_sibling(&name));
        let (path, link) = match form {
            Form::Method(_) => {
                let home = home.map(|home| format_ident!("{home}")).map(|home| quote!(as glam::#home));
                (quote!(<#owner #home>::#name), quote!(__any::<__InShader<#owner>>().#method((), &__any::<#result>())))
            }
            Form::Associated(_) => {
                (quote!(#owner::#name), quote!(#owner::__in_shader().#function(&#owner::#name, __slot())))
            }
            Form::Free => (quote!(glam::#name), quote!(__twins::#name {}.__link(&glam::#name, __slot(), &()))),
        };
        constants.push(quote!(pub const #constant: __Fact = fact_of(&|| #link);));
        partial.extend(Row::all_with(&name));
        let params = params.split(' ').map(|param| match param {
            "self" | "Self" => owner.clone(),
            _ => format_ident!("{param}"),
        });
        checks.push(quote!(const _: fn(#(#params),*) -> #result = #path;));
    }
    let partial = partial::imports(&partial);
    quote!(#partial #(#constants)* #[cfg(test)] mod signatures { use super::types::*; #(#checks)* })
}
