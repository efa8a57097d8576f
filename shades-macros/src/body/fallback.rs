//! Stand-ins that give a call of something which is no shader an error in our words.
//!
//! rustc would say that it found no method of the sibling's name. But if a trait in scope has that
//! method and only a bound is in the way, it prints the bound's own message instead.

use crate::library::lacking;
use crate::library::partial::{self, Row};
use crate::{names, unsupported};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::{BTreeMap, BTreeSet};

// rustc checks each stand-in as a function, so `shades-core` declares those of the commonest names once for all bodies.
const COMMON_METHODS: &str = "abs acos all any asin atan atan2 ceil clamp clone contains copied cos count cross distance \
    dot enumerate exp exp2 extend filter floor fold fract into into_iter is_none is_some iter iter_mut len length \
    length_squared lerp ln log2 map max max_element min min_element mul_add normalize powf powi recip reflect rev round \
    sample signum sin sqrt sum tan to_array to_bits truncate unwrap unwrap_or wrapping_add wrapping_mul wrapping_sub \
    xy xyz xz yx yzx zip zxy";
const COMMON_FUNCTIONS: &str = "from from_array from_bits from_cols max min new select splat";

/// The methods and functions that a body names.
#[derive(Default)]
pub struct Fallbacks {
    methods: BTreeSet<Ident>,
    functions: BTreeSet<Ident>,
    partial: BTreeSet<Row>,
    /// The methods that some type of std or glam has, and the library lacks.
    pub lacking: BTreeSet<Ident>,
    /// The modules of `by_name` whose `Method` or `Path` is needed.
    pub std_methods: BTreeSet<Ident>,
    pub std_functions: BTreeSet<Ident>,
    /// The siblings whose absence has words of its own.
    worded: BTreeMap<Ident, (Kind, &'static str)>,
}

#[derive(Clone, Copy)]
enum Kind {
    Method,
    Function,
}

fn is_among(list: &str, name: &Ident) -> bool {
    let name = name.to_string();
    list.split(' ').any(|common| common == name)
}

fn worded_bound(index: usize) -> Ident {
    format_ident!("__InShaders{index}")
}

impl Fallbacks {
    /// `bounds` are the traits that the generics around the call have.
    pub fn add_method(&mut self, name: &Ident, bounds: &[Ident]) {
        self.lacking.extend(lacking::has(name).then(|| name.clone()));
        self.add(Kind::Method, name, bounds);
    }

    pub fn add_function(&mut self, name: &Ident, bounds: &[Ident]) {
        self.add(Kind::Function, name, bounds);
    }

    pub fn add_turbofish(&mut self, name: &Ident) {
        let words = "this is no shader function that takes generic arguments";
        self.worded.insert(names::explicit_sibling(name), (Kind::Function, words));
    }

    /// Imports the siblings of this name that only some types of a library module have.
    pub fn add_partial(&mut self, name: &Ident) {
        self.partial.extend(Row::all_with(name));
    }

    fn add(&mut self, kind: Kind, name: &Ident, bounds: &[Ident]) {
        self.add_partial(name);
        match (unsupported::instead_of(&name.to_string(), bounds), kind) {
            (Some(words), _) => _ = self.worded.insert(kind.sibling(name), (kind, words)),
            (None, Kind::Method) => _ = self.methods.insert(name.clone()),
            (None, Kind::Function) => _ = self.functions.insert(name.clone()),
        }
    }

    /// rustc prints a bound's message only if no other is in the way, as that of a common stand-in would be.
    fn has_common(&self) -> bool {
        self.worded.is_empty()
    }

    /// The module that the copy imports.
    pub fn scope(&self) -> TokenStream {
        if self.has_common() { quote!(common_scope) } else { quote!(scope) }
    }

    /// The declarations that go before the copy.
    pub fn declarations(&self) -> TokenStream {
        let plain = [(Kind::Method, &self.methods), (Kind::Function, &self.functions)].map(|(kind, names)| {
            let names = names.iter().filter(|name| !self.has_common() || !is_among(kind.common(), name));
            kind.refusing("__", names)
        });
        let worded = self.worded.iter().enumerate().map(|(index, (sibling, (kind, words)))| {
            let (name, bound) = (format_ident!("__Worded{index}"), worded_bound(index));
            let stand_in = kind.stand_ins(&name, std::slice::from_ref(sibling), &bound);
            quote! {
                #[diagnostic::on_unimplemented(
                    message = #words,
                    label = "a shader cannot call this",
                    note = "if it is yours, put `#[shader]` on its `impl` or trait"
                )]
                trait #bound { type Sibling; }
                #stand_in
            }
        });
        let (methods, functions) = (self.std_methods.iter(), self.std_functions.iter());
        let partial = partial::imports(&self.partial);
        let lacking = self.lacking.iter().flat_map(|name| {
            let worded = self.worded.keys().position(|sibling| *sibling == names::method_sibling(name));
            lacking::refusals(name, worded.map_or(format_ident!("__ShaderMethod"), worded_bound))
        });
        quote!(#(#plain)* #(#worded)* #(#lacking)* #partial #(use __by_name::#methods::Method as _;)* #(use __by_name::#functions::Path as _;)*)
    }

    /// The stand-ins that `shades-core` declares.
    pub fn common() -> TokenStream {
        let traits = [Kind::Method, Kind::Function].map(|kind| {
            let names: Vec<_> = kind.common().split(' ').map(|name| format_ident!("{name}")).collect();
            kind.refusing("Common", names.iter())
        });
        quote!(use super::scope::{__InShader, __ShaderFunction, __ShaderMethod}; #(#traits)*)
    }
}

/// What goes before the lookup of a function on a type whose arguments are inferred. There rustc words no bound
/// that is in the way, so this stand-in is found, and then fails. It would clash with a sibling of a `&mut`.
///
/// It is a constant that is left without a type, so that rustc reports nothing about what is done with the call.
pub fn for_inferred_owner(sibling: &Ident) -> TokenStream {
    quote! {
        trait __Inferred<__A>: __FunctionOf<__A> { const #sibling: Self::Twin = loop {}; }
        #[diagnostic::do_not_recommend]
        impl<__T: __FunctionOf<__A> + ?::core::marker::Sized, __A> __Inferred<__A> for __T {}
    }
}

impl Kind {
    fn common(self) -> &'static str {
        match self {
            Self::Method => COMMON_METHODS,
            Self::Function => COMMON_FUNCTIONS,
        }
    }

    fn sibling(self, name: &Ident) -> Ident {
        match self {
            Self::Method => names::method_sibling(name),
            Self::Function => names::path_sibling(name),
        }
    }

    /// Stand-ins for `names` with the usual words.
    fn refusing<'a>(self, prefix: &str, names: impl Iterator<Item = &'a Ident>) -> Option<TokenStream> {
        let noun = if let Self::Method = self { "Method" } else { "Function" };
        let siblings: Vec<_> = names.map(|name| self.sibling(name)).collect();
        self.stand_ins(&format_ident!("{prefix}{noun}s"), &siblings, &format_ident!("__Shader{noun}"))
    }

    fn stand_ins(self, name: &Ident, siblings: &[Ident], bound: &Ident) -> Option<TokenStream> {
        let owner = if let Self::Method = self { quote!(__InShader<__T>) } else { quote!(__T) };
        (!siblings.is_empty()).then(|| {
            quote! {
                pub trait #name { #(fn #siblings(&self) {})* }
                impl<__T: ?::core::marker::Sized> #name for #owner where #owner: #bound {}
            }
        })
    }
}
