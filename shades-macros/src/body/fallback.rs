//! Stand-ins that give a call of something which is no shader an error in our words.
//!
//! rustc would say that it found no method of the sibling's name. But if a trait in scope has that
//! method and only a bound is in the way, it prints the bound's own message instead.

use crate::library::partial::{self, Row};
use crate::names;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

// rustc checks each stand-in as a function, so `shades-core` declares those of the commonest names once for all bodies.
const COMMON_METHODS: &str = "abs acos all any asin atan atan2 ceil clamp clone contains copied cos count cross distance \
    dot enumerate exp exp2 extend filter floor fold fract into into_iter is_none is_some iter iter_mut len length \
    length_squared lerp ln log2 map max max_element min min_element mul_add normalize powf powi recip reflect rev round \
    sample signum sin sqrt sum tan to_array to_bits truncate unwrap unwrap_or wrapping_add wrapping_mul wrapping_sub \
    xy xyz xz yx yzx zip zxy";
const COMMON_FUNCTIONS: &str = "from from_array from_bits from_cols max min new select splat";

/// The siblings that a body names.
#[derive(Default)]
pub struct Fallbacks {
    methods: BTreeSet<Ident>,
    functions: BTreeSet<Ident>,
    partial: BTreeSet<Row>,
    /// The modules of `by_name` whose `Method` or `Path` is needed.
    pub std_methods: BTreeSet<Ident>,
    pub std_functions: BTreeSet<Ident>,
}

fn is_among(list: &str, name: &Ident) -> bool {
    let name = name.to_string();
    list.split(' ').any(|common| common == name)
}

impl Fallbacks {
    pub fn add_method(&mut self, name: &Ident) {
        self.partial.extend(Row::all_with(name));
        self.methods.extend((!is_among(COMMON_METHODS, name)).then(|| names::method_sibling(name)));
    }

    pub fn add_function(&mut self, name: &Ident) {
        self.partial.extend(Row::all_with(name));
        self.functions.extend((!is_among(COMMON_FUNCTIONS, name)).then(|| names::path_sibling(name)));
    }

    /// The declarations that go before the copy.
    pub fn declarations(&self) -> TokenStream {
        let (traits, methods, functions) = (self.traits("__"), self.std_methods.iter(), self.std_functions.iter());
        let partial = partial::imports(&self.partial);
        quote!(#traits #partial #(use __by_name::#methods::Method as _;)* #(use __by_name::#functions::Path as _;)*)
    }

    /// The stand-ins that `shades-core` declares.
    pub fn common() -> TokenStream {
        let siblings = |list: &str, sibling: fn(&Ident) -> Ident| {
            list.split(' ').map(|name| sibling(&format_ident!("{name}"))).collect()
        };
        let (methods, functions) =
            (siblings(COMMON_METHODS, names::method_sibling), siblings(COMMON_FUNCTIONS, names::path_sibling));
        let traits = Self { methods, functions, ..Self::default() }.traits("Common");
        quote!(use super::scope::{__InShader, __ShaderFunction, __ShaderMethod}; #traits)
    }

    fn traits(&self, prefix: &str) -> TokenStream {
        let declare = |name: &str, siblings: &BTreeSet<Ident>, bound: TokenStream, owner: TokenStream| {
            let name = format_ident!("{prefix}{name}");
            (!siblings.is_empty()).then(|| {
                quote! {
                    pub trait #name { #(fn #siblings(&self) {})* }
                    impl<__T: ?::core::marker::Sized> #name for #owner where #owner: #bound {}
                }
            })
        };
        let methods = declare("Methods", &self.methods, quote!(__ShaderMethod), quote!(__InShader<__T>));
        let functions = declare("Functions", &self.functions, quote!(__ShaderFunction), quote!(__T));
        quote!(#methods #functions)
    }
}
