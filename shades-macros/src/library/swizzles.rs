//! glam's swizzles, which are too many to write out.

use super::siblings::{Callee, Siblings};
use crate::names;
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

/// Every `xy`, `wzyx` and `with_xy` of glam's swizzle traits, in a module for the fewest lanes that a vector needs to have it.
pub fn swizzles() -> TokenStream {
    let support = names::support(Span::call_site());
    let mut by_lanes: [Siblings; 3] = Default::default();
    for length in 2..=4_u32 {
        for code in 0..4_usize.pow(length) {
            let lanes: Vec<_> = (0..length).map(|position| code >> (2 * position) & 3).collect();
            let name: String = lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane]).collect();
            let needed = lanes.iter().fold(2, |needed, lane| needed.max(lane + 1));
            let distinct = length < 4 && (1..lanes.len()).all(|index| !lanes[..index].contains(&lanes[index]));
            let setter = distinct.then(|| (format!("with_{name}"), needed.max(lanes.len() + 1)));
            for (name, needed) in [(name, needed)].into_iter().chain(setter) {
                let (name, code) = (Ident::new(&name, Span::call_site()), code as u8);
                let callee = Callee::new(quote!(#support::Swizzle<#length, #code>));
                by_lanes[needed - 2].add(&syn::parse_quote!(fn #name(self) {}), &callee, false);
            }
        }
    }
    let owners = ["Vec2, IVec2, UVec2", "Vec3, Vec3A, IVec3, UVec3", "Vec4, IVec4, UVec4"];
    let modules = by_lanes.iter().enumerate().map(|(fewest, siblings)| {
        let owners = syn::parse_str(&format!("trait {}", owners[fewest..].join(", "))).expect("these are types");
        let (name, traits) = (format_ident!("from_{}_lanes", fewest + 2), siblings.traits(&owners));
        quote!(pub mod #name { use super::*; #traits })
    });
    modules.collect()
}
