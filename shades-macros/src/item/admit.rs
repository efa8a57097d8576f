//! Marks the parameters that may be closures, iterators or slices, although their bounds do not show it.

use super::generics;
use super::strengthen::has_own_bound;
use crate::declared::Declared;
use crate::names;
use crate::tokens::mentions;
use crate::visit_mut::VisitMut;
use quote::quote;
use syn::{Block, Generics, ImplItem, Item, ItemImpl, ItemTrait, Signature, TypeParamBound, parse_quote};

/// Marks each parameter whose bounds pass the test as one that may be a closure, and so is no shader type.
pub fn closures(item: &mut Item, test: &dyn Fn(&TypeParamBound) -> bool) {
    let mark = |bounds: &mut generics::Bounds| closures_if(bounds, test);
    EachBounds(&mark).visit_item_mut(item);
    if let Item::Trait(definition) = item {
        mark(&mut definition.supertraits);
    }
}

fn closures_if(bounds: &mut generics::Bounds, test: &dyn Fn(&TypeParamBound) -> bool) {
    if bounds.iter().any(test) && !bounds.iter().any(generics::is_transient) {
        bounds.push(may_be_closure());
    }
}

/// Likewise in the functions that only call such a parameter's methods. Those of a trait must agree with its other impls.
pub fn in_takers(item: &mut Item, declared: &Declared) {
    let admit = |signature: &mut Signature, body: &Block| {
        if !crate::editor::is_host() && declared.takes_closures(signature, body) {
            EachBounds(&|bounds| closures_if(bounds, &|bound| declared.admits_closures(bound)))
                .visit_signature_mut(signature);
        }
    };
    match item {
        Item::Fn(function) => admit(&mut function.sig, &function.block),
        Item::Impl(ItemImpl { trait_: None, items, .. }) => {
            for member in items {
                if let ImplItem::Fn(method) = member {
                    admit(&mut method.sig, &method.block);
                }
            }
        }
        _ => {}
    }
}

/// Likewise for the parameters of these names.
pub fn named(generics: &mut Generics, names: &[syn::Ident]) {
    let bounded = generics::transient(generics);
    for name in names.iter().filter(|name| !bounded.contains(name) && !crate::editor::is_host()) {
        generics::bound(generics, name, may_be_closure());
    }
}

/// Likewise where an `impl` or a function leaves out the bound of what its type or its result holds.
pub fn held(item: &mut Item, declared: &Declared) {
    let (generics, ty) = match item {
        Item::Impl(block) => (&mut block.generics, &block.self_ty),
        Item::Fn(syn::ItemFn { sig: Signature { generics, output: syn::ReturnType::Type(_, ty), .. }, .. }) => {
            (generics, &*ty)
        }
        _ => return,
    };
    named(generics, &declared.held_parameters(ty, generics));
}

/// Marks the `?Sized` of each parameter whose traits are all for slices.
pub fn slices(item: &mut Item, declared: &Declared) {
    let mark = |bounds: &mut generics::Bounds| {
        let mut own = bounds.iter().filter(|bound| generics::is_own(bound)).filter_map(generics::last_segment);
        if own.all(|last| declared.is_for_slices(&last.ident)) {
            let support = names::support(proc_macro2::Span::call_site());
            bounds
                .iter_mut()
                .filter(|bound| generics::is_relaxed(bound))
                .for_each(|bound| *bound = parse_quote!(?#support::SizedUnlessSlice));
        }
    };
    if declared.has_slice_traits() && !matches!(item, Item::Mod(_)) && !crate::editor::is_host() {
        EachBounds(&mark).visit_item_mut(item);
    }
}

/// `#[shader(closures)]`: whatever has one of the user's traits may be a closure. If nothing in an item has, anything may.
pub fn all_closures(item: &mut Item) {
    let is_unbounded = !has_own_bound(|finder| finder.visit_item_mut(item));
    if let Item::Fn(syn::ItemFn { sig: Signature { generics, .. }, .. })
    | Item::Struct(syn::ItemStruct { generics, .. })
    | Item::Enum(syn::ItemEnum { generics, .. })
    | Item::Impl(ItemImpl { generics, .. }) = item
        && is_unbounded
    {
        let all: Vec<_> = generics.type_params().map(|param| param.ident.clone()).collect();
        named(generics, &all);
    }
    if let Item::Trait(definition) = item {
        definition.colon_token.get_or_insert_default();
        definition.supertraits.push(may_be_closure());
    }
    let mut plain = Vec::new();
    list_plain_traits(item, &mut plain);
    let is_plain =
        |bound: &TypeParamBound| generics::last_segment(bound).is_some_and(|last| plain.contains(&last.ident));
    closures(item, &|bound| generics::is_own(bound) && !is_plain(bound));
}

/// The traits of a module, and of those in it, that no closure can have.
fn list_plain_traits(item: &Item, found: &mut Vec<syn::Ident>) {
    let Item::Mod(syn::ItemMod { content: Some((_, items)), .. }) = item else { return };
    let declared = Declared::default().with(items);
    for item in items {
        match item {
            Item::Trait(ItemTrait { ident, supertraits, attrs, .. })
                if !declared.is_for_transients(ident)
                    && !supertraits.iter().any(|bound| generics::is_own(bound) || generics::is_transient(bound))
                    && !mentions(quote!(#(#attrs)*), &|name| name == "closures") =>
            {
                found.push(ident.clone())
            }
            _ => list_plain_traits(item, found),
        }
    }
}

fn may_be_closure() -> TypeParamBound {
    let support = names::support(proc_macro2::Span::call_site());
    parse_quote!(#support::MayBeClosure)
}

/// Edits the bounds of each parameter, named or not.
struct EachBounds<'a>(&'a dyn Fn(&mut generics::Bounds));

impl VisitMut for EachBounds<'_> {
    fn visit_generics_mut(&mut self, generics: &mut Generics) {
        generics::all_bounds(generics).for_each(self.0);
    }

    fn visit_type_impl_trait_mut(&mut self, anonymous: &mut syn::TypeImplTrait) {
        self.0(&mut anonymous.bounds);
    }

    fn visit_return_type_mut(&mut self, _: &mut syn::ReturnType) {}
}
