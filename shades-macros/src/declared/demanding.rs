//! The functions in sight that take only shader types on the CPU too, although a parameter has only std's bounds.
//!
//! A generic caller must then ask the same. Nothing else should, or the CPU could not use it with an `f64`.

use super::Declared;
use super::profile::{Implementor, Profile};
use crate::item::strengthen::{self, has_plain_parameter};
use crate::names::is_built_in_type;
use crate::tokens::{Call, bare_type, calls, mentions};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use std::collections::{HashMap, HashSet};
use syn::{ImplItem, ImplItemFn, Item, ItemImpl, Type};

/// The profiles, by the names in a call.
#[derive(Clone, Default)]
pub struct Demanding {
    functions: HashSet<String>,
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
        self.demanding = Demanding::of(&self.profiles, &inherent);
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
}

impl Demanding {
    fn of(profiles: &HashMap<String, std::rc::Rc<Profile>>, inherent: &[(&Ident, &ItemImpl)]) -> Self {
        let mut index = Self::default();
        for profile in profiles.values() {
            for (owner, (method, _)) in
                owners(profile).flat_map(|owner| profile.methods.iter().map(move |it| (owner, it)))
            {
                index.methods.entry(method.clone()).or_default().push(owner.clone());
            }
        }
        // The name of a trait's method says nothing if an inherent one has it too.
        for method in inherent.iter().flat_map(|(_, block)| methods(block)) {
            index.methods.remove(&method.sig.ident.to_string());
        }
        for (name, profile) in profiles {
            index.functions.extend(profile.is_demanding.then(|| name.clone()));
            for method in &profile.demanding_methods {
                index.methods.entry(method.clone()).or_default().push(Some(name.clone()));
            }
        }
        index
    }

    pub fn is_empty(&self) -> bool {
        self.functions.is_empty() && self.methods.is_empty()
    }

    /// Whether one of these is among `calls`. A method counts only if `item`, which has the calls, names its type.
    pub fn is_among(&self, calls: &[Call], item: &TokenStream) -> bool {
        let mut asked = HashSet::new();
        calls.iter().any(|Call { name, is_method, owner: written }| {
            let is_of_library = !is_method && written.as_ref().is_some_and(is_built_in_type);
            let is_owner = |owner: &String| {
                !is_of_library && asked.insert(owner.clone()) && mentions(item.clone(), &|name| name == owner)
            };
            let name = name.to_string();
            let owners = self.methods.get(&name).map_or(&[][..], Vec::as_slice);
            (!is_method && self.functions.contains(&name))
                || owners.contains(&None)
                || owners.iter().flatten().any(is_owner)
        })
    }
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

fn methods(block: &ItemImpl) -> impl Iterator<Item = &ImplItemFn> {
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
