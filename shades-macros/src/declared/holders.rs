//! The structs and enums that hold a closure or iterator, where only an `impl` has the bound that shows it.

use super::Declared;
use super::trait_names::Namesakes;
use crate::item::{generics, outlives};
use crate::names;
use crate::tokens::{bare_type, mentions, replace, type_ident};
use crate::visit_mut::VisitMut;
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{
    GenericArgument, Generics, Item, ItemImpl, PathSegment, ReturnType, Type, TypePath, WherePredicate, parse_quote,
};

/// The traits that Rust calls unasked. Of a struct's impls the first of these counts: its subtraits may ask more.
const IMPLICIT: [&str; 3] = ["Iterator", "IntoIterator", "Deref"];

fn rank(block: &ItemImpl) -> usize {
    let implemented = generics::implemented(block);
    IMPLICIT.iter().position(|name| implemented.is_some_and(|last| last.ident == name)).unwrap_or(IMPLICIT.len())
}

impl Declared {
    pub(super) fn add_holder(&mut self, owner: &TypePath, block: &ItemImpl) {
        let name = &owner.path.segments.last().expect("a path has a segment").ident;
        if self.transient_holders.get(&name.to_string()).is_none_or(|earlier| rank(block) < rank(earlier)) {
            let mut header = ItemImpl { attrs: Vec::new(), items: Vec::new(), ..block.clone() };
            Namesakes(self).visit_item_impl_mut(&mut header);
            self.set_holder(name, header);
        }
    }

    fn set_holder(&mut self, name: &Ident, header: ItemImpl) {
        self.profile_mut(name).holder = portable(&header).map(|it| (rank(&header), it.to_string()));
        self.transient_holders.insert(name.to_string(), header);
    }

    /// Takes the headers from other modules, where they rank before this one's.
    pub(super) fn add_outside_holders(&mut self) {
        for (name, profile) in &self.outside.profiles {
            if let Some((outside, header)) = &profile.holder
                && self.transient_holders.get(name).is_none_or(|own| *outside < rank(own))
            {
                self.transient_holders.extend(syn::parse_str(header).ok().map(|header| (name.clone(), header)));
            }
        }
    }

    /// A function that returns a closure or iterator in one of the user's types shows a holder too, unless an `impl` has.
    pub(super) fn add_returned_holder(&mut self, item: &Item) {
        let Item::Fn(syn::ItemFn { sig: syn::Signature { generics, output: ReturnType::Type(_, ty), .. }, .. }) = item
        else {
            return;
        };
        let Some(last) = self.own_generic(ty) else { return };
        let transient = self.transient_parameters(generics);
        let held: Vec<_> =
            type_arguments(last).filter_map(type_ident).filter(|name| transient.contains(name)).collect();
        if !held.is_empty() && !self.transient_holders.contains_key(&last.ident.to_string()) {
            self.set_holder(&last.ident, parse_quote!(impl<#(#held: MayBeClosure),*> #last {}));
        }
    }

    pub(super) fn add_returned_fn_once(&mut self, item: &Item) {
        let is_bounded = |generics: &Generics, shown: TokenStream| {
            let is_once = |bounds: &generics::Bounds| {
                bounds.iter().filter_map(generics::last_segment).any(|it| it.ident == "FnOnce")
            };
            generics::bounds(generics)
                .any(|(name, bounds)| is_once(bounds) && mentions(shown.clone(), &|it| it == name))
        };
        let returns = |sig: &syn::Signature| {
            sig.generics.lt_token.is_some() && is_bounded(&sig.generics, sig.output.to_token_stream())
        };
        let name = match item {
            Item::Fn(function) => returns(&function.sig).then_some(&function.sig.ident),
            Item::Struct(syn::ItemStruct { ident, generics, .. })
            | Item::Enum(syn::ItemEnum { ident, generics, .. }) => {
                is_bounded(generics, generics.to_token_stream()).then_some(ident)
            }
            Item::Impl(block) => {
                let owner = last_segment(&block.self_ty).map(|last| &last.ident);
                let has_method = block.items.iter().any(|member| match member {
                    syn::ImplItem::Fn(method) => returns(&method.sig),
                    syn::ImplItem::Type(output) => is_bounded(&block.generics, output.ty.to_token_stream()),
                    _ => false,
                });
                owner.filter(|_| has_method || is_bounded(&block.generics, block.self_ty.to_token_stream()))
            }
            _ => None,
        };
        name.into_iter().for_each(|name| self.profile_mut(name).returns_fn_once = true);
    }

    /// Whether `body` may get hold of a closure of its own that is only `FnOnce`, and so is copied by each call.
    pub fn may_get_fn_once(&self, body: &impl ToTokens) -> bool {
        self.profiles.values().any(|it| it.returns_fn_once)
            && mentions(body.to_token_stream(), &|name| self.is(name, |it| it.returns_fn_once))
    }

    /// The name and arguments of `ty`, if it is a generic struct or enum that is in sight.
    pub(super) fn own_generic<'t>(&self, ty: &'t Type) -> Option<&'t PathSegment> {
        last_segment(ty).filter(|last| !last.arguments.is_none() && self.is(&last.ident, |it| it.is_generic_type))
    }

    /// The `impl` that shows what the struct `name` holds, with the struct's own names for its parameters.
    fn holder(&self, name: &Ident, own: &Generics) -> Option<ItemImpl> {
        let block = self.transient_holders.get(&name.to_string())?;
        let arguments = generics::generic_arguments(last_segment(&block.self_ty)?);
        let arguments =
            arguments.filter(|it| !matches!(it, GenericArgument::Lifetime(_))).map(|it| quote!(#it).to_string());
        let (declared, renamed): (_, Vec<_>) =
            (generics::arguments(&block.generics), arguments.zip(generics::arguments(own)).collect());
        let rename = |rest: &[TokenTree]| {
            let TokenTree::Ident(written) = &rest[0] else { return None };
            let own = renamed.iter().find(|(argument, _)| written == argument).map(|(_, own)| own.clone());
            declared
                .contains(written)
                .then(|| (own.unwrap_or_else(|| quote::format_ident!("__{written}")).into_token_stream(), 1))
        };
        syn::parse2(replace(block.to_token_stream(), &rename)).ok()
    }

    /// The generics of the struct `name`, with a bound on each parameter that stands for a closure or iterator.
    pub fn with_transient_bounds(&self, name: &Ident, own: &Generics) -> Generics {
        let (mut all, support) = (own.clone(), names::support(name.span()));
        let Some(block) = self.holder(name, own) else { return all };
        let (known, foreign) = (generics::arguments(own), foreign(&block.generics, own));
        let bounds = generics::transient_bounds(&block.generics)
            .filter(|(name, _)| known.contains(name) && !generics::transient(own).contains(name));
        // An iterator's bound tells its items, if it means the same here.
        let predicates = bounds.map(|(name, bounds)| -> WherePredicate {
            let is_at_home = !mentions(quote!(#bounds), &|other| foreign.contains(other));
            match is_at_home && mentions(quote!(#bounds), &generics::is_iterator_trait) {
                true => parse_quote!(#name: #bounds),
                false => parse_quote!(#name: #support::MayBeClosure),
            }
        });
        all.make_where_clause().predicates.extend(predicates);
        all
    }

    /// The parameters in `generics` that stand where `ty` holds a closure or iterator.
    pub fn held_parameters(&self, ty: &Type, generics: &Generics) -> Vec<Ident> {
        let holder = self.own_generic(ty).and_then(|last| self.transient_holders.get(&last.ident.to_string()));
        let (Some(own), Some(holder)) = (last_segment(ty), holder) else { return Vec::new() };
        let (transient, parameters) = (generics::transient(&holder.generics), generics::arguments(generics));
        let pairs = type_arguments(own).zip(last_segment(&holder.self_ty).into_iter().flat_map(type_arguments));
        let held = pairs.filter(|(_, shown)| type_ident(shown).is_some_and(|name| transient.contains(name)));
        held.filter_map(|(own, _)| type_ident(own).filter(|name| parameters.contains(name)).cloned()).collect()
    }

    /// Whether the type of `block` holds closures alone, so that its description asks no more than the `impl` does.
    pub(super) fn holds_only_functions(&self, block: &ItemImpl) -> bool {
        let holder =
            self.own_generic(&block.self_ty).and_then(|last| self.transient_holders.get(&last.ident.to_string()));
        let are_functions =
            |generics| generics::transient_bounds(generics).all(|it| it.1.iter().any(generics::is_function));
        holder.is_some_and(|it| {
            rank(it) == IMPLICIT.len()
                && generics::transient(&it.generics).len() == generics::transient(&block.generics).len()
        }) && are_functions(&block.generics)
    }

    /// That `ty` is a shader type, if it is a holder, and so is one only under the bounds of some `impl`.
    pub fn as_shader_type(&self, ty: &Type, generics: &Generics) -> Option<WherePredicate> {
        (!self.held_parameters(ty, generics).is_empty()).then(|| {
            let (mut named, support) = ([ty.clone()], names::support(Span::call_site()));
            let (lifetime, [named]) = (outlives::name_elided(&mut named), named);
            parse_quote!(for<#lifetime> #named: #support::Describe<Precision = #support::Own>)
        })
    }

    /// The generics for the graphs in `block`.
    pub fn generics_of_graphs(&self, block: &ItemImpl) -> Generics {
        let for_shader = generics::for_shader(&block.generics);
        match self.as_shader_type(&block.self_ty, &block.generics) {
            Some(predicate) => outlives::with(&for_shader, &[predicate]),
            None => for_shader,
        }
    }

    /// Adds to those the `T` of `impl<T, F: Fn() -> T> Iterator for Name<F>`.
    ///
    /// The linker finds such an impl by the type's identity, which cannot mention the closure.
    pub fn with_results(&self, name: &Ident, own: &Generics) -> Generics {
        let mut all = own.clone();
        let Some(block) = self.holder(name, own).filter(|block| rank(block) < IMPLICIT.len()) else { return all };
        let foreign = foreign(&block.generics, own);
        let results: Vec<_> =
            block.generics.type_params().map(|param| &param.ident).filter(|it| foreign.contains(it)).collect();
        let is_foreign = |tokens: TokenStream| mentions(tokens, &|name| foreign.contains(name));
        let text = block.to_token_stream().to_string();
        let needed = generics::bounds(&block.generics).flat_map(|(name, bounds)| {
            let is_projected = text.contains(&format!("{name} ::")) || text.contains(&format!("{name}::"));
            let is_needed =
                move |bound: &&_| is_projected || generics::is_transient(bound) || is_foreign(quote!(#bound));
            bounds.iter().filter(is_needed).map(move |bound| -> WherePredicate { parse_quote!(#name: #bound) })
        });
        if !results.is_empty() && results.len() == foreign.len() {
            all.params.extend(results.iter().map(|name| -> syn::GenericParam { parse_quote!(#name) }));
            all.make_where_clause().predicates.extend(needed);
        }
        all
    }
}

/// `header` without the bounds that may mean nothing in another module.
fn portable(header: &ItemImpl) -> Option<TokenStream> {
    const EVERYWHERE: &str = "Clone Copy DoubleEndedIterator ExactSizeIterator Fn FnMut FnOnce IntoIterator Item Iterator \
        Option const mut where";
    let (generics, owner) = (&header.generics, last_segment(&header.self_ty)?);
    let (parameters, bounds) = (foreign(generics, &Generics::default()), &generics.where_clause);
    let is_local = |name: &Ident| {
        !parameters.contains(name) && !EVERYWHERE.split(' ').chain(names::SCALARS).any(|known| name == known)
    };
    let held = generics::transient(generics).into_iter().filter(|name| mentions(quote!(#owner), &|it| it == name));
    let implemented = generics::implemented(header).into_iter();
    Some(match mentions(quote!(#generics #bounds), &is_local) {
        true => quote!(impl<#(#held: MayBeClosure),*> #owner {}),
        false => quote!(impl #generics #(#implemented for)* #owner #bounds {}),
    })
}

pub(super) fn last_segment(ty: &Type) -> Option<&PathSegment> {
    if let Type::Path(ty) = bare_type(ty) { ty.path.segments.last() } else { None }
}

fn type_arguments(owner: &PathSegment) -> impl Iterator<Item = &Type> {
    generics::generic_arguments(owner).filter_map(|it| if let GenericArgument::Type(ty) = it { Some(ty) } else { None })
}

/// The parameters of an `impl` that its struct lacks, lifetimes too.
fn foreign(of_impl: &Generics, own: &Generics) -> Vec<Ident> {
    let names = |generics: &Generics| -> Vec<_> {
        generics::arguments(generics)
            .into_iter()
            .chain(generics.lifetimes().map(|it| it.lifetime.ident.clone()))
            .collect()
    };
    let known = names(own);
    names(of_impl).into_iter().filter(|name| !known.contains(name)).collect()
}
