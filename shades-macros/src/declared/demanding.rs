//! The functions in sight that take only shader types on the CPU too, although a parameter has only std's bounds.
//!
//! A generic caller must then ask the same. Nothing else should, or the CPU could not use it with an `f64`.

use super::profile::{Implementor, Profile};
use super::{Declared, item_name};
use crate::item::strengthen::{self, has_plain_parameter};
use crate::names::is_built_in_type;
use crate::tokens::{Call, bare_type, calls, mentions};
use crate::{by_name, std_traits};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use syn::{ImplItem, ImplItemFn, Item, ItemImpl, Type};

/// The profiles, by the names in a call.
#[derive(Clone, Default)]
pub struct Demanding {
    /// The module's own, which any path may lead to.
    functions: HashSet<String>,
    /// Those of other modules, by their names here, or the last two segments of their paths.
    imported: HashSet<String>,
    /// Each with the names of the types that have it. A slice or parameter has none.
    methods: HashMap<String, Vec<Option<String>>>,
}

/// Generic code, with the functions that are demanding if it calls one that is.
struct Caller<'a> {
    calls: Vec<Call>,
    whole: TokenStream,
    /// The type, for inherent functions.
    owner: Option<&'a Ident>,
    functions: Vec<&'a Ident>,
}

impl Declared {
    pub(super) fn add_demanding(&mut self, items: &[Item]) {
        let inherent: Vec<_> = items.iter().filter_map(inherent_impl).collect();
        self.demanding =
            Demanding { functions: std::mem::take(&mut self.demanding.functions), ..self.index(items, &inherent) };
        let has_generic_impls = self.profiles.values().any(|it| owners(it).next().is_some());
        for item in items {
            let Item::Fn(syn::ItemFn { sig, .. }) = item else { continue };
            let is_implemented = |name: &Ident| self.is(name, |it| owners(it).next().is_some());
            if strengthen::is_demanding(sig) || (has_generic_impls && mentions(sig.to_token_stream(), &is_implemented))
            {
                self.mark(None, &sig.ident);
            }
        }
        for &(owner, block) in &inherent {
            let is_whole = strengthen::is_demanding_impl(&block.generics);
            for method in methods(block).filter(|method| is_whole || strengthen::is_demanding(&method.sig)) {
                self.mark(Some(owner), &method.sig.ident);
            }
        }
        if !self.demanding.is_empty() {
            self.add_callers(&callers(items, &inherent));
        }
    }

    fn mark(&mut self, owner: Option<&Ident>, function: &Ident) {
        let name = function.to_string();
        let Some(owner) = owner else {
            self.profile_mut(function).is_demanding = true;
            self.demanding.functions.insert(name);
            return;
        };
        if self.profile_mut(owner).demanding_methods.insert(name.clone()) {
            self.demanding.methods.entry(name).or_default().push(Some(owner.to_string()));
        }
    }

    /// Marks those that call a demanding function, directly or through others.
    fn add_callers(&mut self, callers: &[Caller]) {
        let mut by_callee = HashMap::<String, Vec<usize>>::new();
        for (index, caller) in callers.iter().enumerate() {
            caller.calls.iter().for_each(|call| by_callee.entry(call.name.to_string()).or_default().push(index));
        }
        let (mut pending, mut is_marked): (Vec<_>, _) = ((0..callers.len()).collect(), vec![false; callers.len()]);
        while let Some(index) = pending.pop() {
            let Caller { calls, whole, owner, functions } = &callers[index];
            if !is_marked[index] && self.demanding.is_among(calls, whole) {
                is_marked[index] = true;
                for function in functions {
                    self.mark(*owner, function);
                    pending.extend(by_callee.get(&function.to_string()).into_iter().flatten());
                }
            }
        }
    }

    fn index(&self, items: &[Item], inherent: &[(&Ident, &ItemImpl)]) -> Demanding {
        let (mut index, own): (_, HashSet<_>) =
            (Demanding::default(), items.iter().filter_map(item_name).map(Ident::to_string).collect());
        for (name, profile) in self.profiles.iter().filter(|(path, _)| !path.contains("::")) {
            // Generic code has its own use for the names of std's methods.
            let is_telling = |method: &&String| {
                own.contains(name)
                    || !self.outside.profiles.contains_key(name)
                    || !is_of_std(&quote::format_ident!("{method}"))
            };
            for (owner, method) in
                owners(profile).flat_map(|owner| profile.methods.keys().filter(is_telling).map(move |it| (owner, it)))
            {
                index.methods.entry(method.clone()).or_default().push(owner.clone());
            }
        }
        // The name of a trait's method says nothing if an inherent one has it too.
        for method in inherent.iter().flat_map(|(_, block)| methods(block)) {
            index.methods.remove(&method.sig.ident.to_string());
        }
        for (path, profile) in &self.profiles {
            let segments: Vec<_> = path.split("::").collect();
            index
                .imported
                .extend(profile.is_demanding.then(|| segments[segments.len().saturating_sub(2)..].join("::")));
            for method in profile.demanding_methods.iter().filter(|_| segments.len() == 1) {
                index.methods.entry(method.clone()).or_default().push(Some(path.clone()));
            }
        }
        index
    }
}

/// Whether one of std's traits has a method of this name.
pub(super) fn is_of_std(method: &Ident) -> bool {
    by_name::owner(method).is_some() || std_traits::is_of_iterators(method)
}

impl Demanding {
    pub fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.imported.is_empty() && self.methods.is_empty()
    }

    pub fn has_method(&self, name: &Ident) -> bool {
        self.methods.contains_key(&name.to_string())
    }

    /// Whether one of these is among `calls`. A method counts only if `item`, which has the calls, names its type.
    pub fn is_among(&self, calls: &[Call], item: &TokenStream) -> bool {
        let mut asked = HashSet::new();
        calls.iter().any(|Call { name, is_method, owner: written }| {
            let is_of_library = !is_method && written.as_ref().is_some_and(is_built_in_type);
            let is_owner = |owner: &String| {
                !is_of_library && asked.insert(owner.clone()) && mentions(item.clone(), &|name| name == owner)
            };
            let is_imported = |name: &Ident| match written {
                Some(module) => self.imported.contains(&format!("{module}::{name}")),
                None => self.imported.contains(&name.to_string()) && !is_variable(item.clone(), name),
            };
            let is_function = !is_method && (self.functions.contains(&name.to_string()) || is_imported(name));
            let name = name.to_string();
            let owners = self.methods.get(&name).map_or(&[][..], Vec::as_slice);
            is_function || owners.contains(&None) || owners.iter().flatten().any(is_owner)
        })
    }
}

/// Whether `item` declares a parameter or variable of this name.
fn is_variable(item: TokenStream, name: &Ident) -> bool {
    let text = item.to_string();
    [format!("{name} : "), format!("{name}: "), format!("let {name} "), format!("mut {name} ")].iter().any(|form| {
        text.match_indices(form).any(|(at, _)| !text[..at].ends_with(|it: char| it.is_alphanumeric() || it == '_'))
    })
}

/// The types in a trait's generic impls.
fn owners(profile: &Profile) -> impl Iterator<Item = &Option<String>> {
    profile.impls.iter().filter_map(|it| if let Implementor::Generic(owner) = it { Some(owner) } else { None })
}

fn inherent_impl(item: &Item) -> Option<(&Ident, &ItemImpl)> {
    let Item::Impl(block @ ItemImpl { trait_: None, .. }) = item else { return None };
    let Type::Path(owner) = bare_type(&block.self_ty) else { return None };
    Some((&owner.path.segments.last()?.ident, block))
}

pub(super) fn methods(block: &ItemImpl) -> impl Iterator<Item = &ImplItemFn> {
    block.items.iter().filter_map(|member| if let ImplItem::Fn(method) = member { Some(method) } else { None })
}

fn callers<'a>(items: &'a [Item], inherent: &[(&'a Ident, &'a ItemImpl)]) -> Vec<Caller<'a>> {
    let mut callers = Vec::new();
    for item in items {
        if let Item::Fn(function) = item
            && has_plain_parameter(&function.sig.generics)
        {
            let (calls, whole) = (calls(function.block.to_token_stream()), function.to_token_stream());
            callers.push(Caller { calls, whole, owner: None, functions: vec![&function.sig.ident] });
        }
    }
    for &(owner, block) in inherent {
        // The bound goes on the `impl`, and so on all its functions.
        if has_plain_parameter(&block.generics) {
            let bodies = methods(block).map(|method| &method.block);
            let (calls, functions) = (calls(quote!(#(#bodies)*)), methods(block).map(|it| &it.sig.ident).collect());
            callers.push(Caller { calls, whole: block.to_token_stream(), owner: Some(owner), functions });
        }
        for method in methods(block).filter(|method| has_plain_parameter(&method.sig.generics)) {
            let (calls, functions) = (calls(method.block.to_token_stream()), vec![&method.sig.ident]);
            callers.push(Caller { calls, whole: quote!(#owner #method), owner: Some(owner), functions });
        }
    }
    callers
}
