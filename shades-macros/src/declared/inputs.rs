//! The parameters and fields of generic items that can be given a closure or iterator, although no bound says so.
//!
//! Their graphs ask for shader types, so a caller's copy gives them one that [stands in](crate::body).

use super::Declared;
use super::declaration::key;
use super::demanding::{is_of_std, methods};
use super::holders::last_segment;
use super::profile::{Mark, Profile, Takes};
use crate::item::generics;
use crate::item::signature::Signature;
use crate::seen::is_shader;
use crate::std_traits::StdTrait;
use crate::tokens::{member_name, mentions};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::{Attribute, Fields, Generics, Item, Path, PathSegment, TraitItem, Type};

/// Stands among a type's members for all its binary operators.
const OPERATORS: &str = "+";

/// What each type parameter in scope takes.
type Parameters = Vec<(Ident, Takes)>;

/// The inputs of a callee that take code as data, by name or position.
#[derive(Default)]
pub struct DataInputs {
    pub names: Vec<String>,
    /// Whether the callee belongs to what is [strict](super::strict), so that the CPU may refuse a closure.
    pub is_strict: bool,
}

impl Declared {
    pub(super) fn add_inputs(&mut self, items: &[Item]) {
        // A trait's methods go by what the types take.
        let (traits, others): (Vec<_>, Vec<_>) = items.iter().partition(|item| matches!(item, Item::Trait(_)));
        others.into_iter().chain(traits).for_each(|item| self.add_inputs_of(item));
    }

    fn add_inputs_of(&mut self, item: &Item) {
        match item {
            Item::Fn(function) if generics::has_own(&function.sig) => {
                self.add_signature(&function.sig.ident, None, &function.sig, &[], &function.attrs)
            }
            Item::Struct(record) if record.generics.lt_token.is_some() => {
                let parameters =
                    self.parameters(&self.with_transient_bounds(&record.ident, &record.generics), &record.attrs);
                self.add_fields(&record.ident, None, &record.fields, &parameters);
            }
            Item::Enum(choice) if choice.generics.lt_token.is_some() => {
                let parameters =
                    self.parameters(&self.with_transient_bounds(&choice.ident, &choice.generics), &choice.attrs);
                for variant in &choice.variants {
                    self.add_fields(&choice.ident, Some(&variant.ident), &variant.fields, &parameters);
                }
            }
            Item::Impl(block) => {
                let Some(PathSegment { ident: owner, .. }) = last_segment(&block.self_ty) else { return };
                let mut outer = self.parameters(&block.generics, &block.attrs);
                outer.extend(
                    self.held_parameters(&block.self_ty, &block.generics).into_iter().map(|it| (it, Takes::Code)),
                );
                let this = takes(block.self_ty.to_token_stream(), &outer);
                outer.extend(this.map(|this| (Ident::new("Self", owner.span()), this)));
                match generics::implemented(block) {
                    None => methods(block)
                        .for_each(|it| self.add_signature(owner, Some(&it.sig.ident), &it.sig, &outer, &block.attrs)),
                    Some(last) if StdTrait::of(last).is_some_and(StdTrait::has_operand) => {
                        let operand = generics::operand(last, false, &TokenStream::new());
                        self.add_each(owner, OPERATORS, [("1".into(), operand)].into_iter(), &outer);
                    }
                    Some(_) => {}
                }
            }
            Item::Trait(definition) => {
                let (name, attributes) = (&definition.ident, &definition.attrs);
                for member in &definition.items {
                    let TraitItem::Fn(method) = member else { continue };
                    let is_data = self.is_closure_trait(name)
                        && !has_hint(attributes)
                        && (!self.is_for_transients(name) || self.stores_self(name, method));
                    let outer = is_data.then(|| (Ident::new("Self", name.span()), Takes::CodeAsData));
                    self.add_signature(name, Some(&method.sig.ident), &method.sig, outer.as_slice(), attributes);
                }
            }
            _ => {}
        }
    }

    fn parameters(&self, generics: &Generics, attributes: &[Attribute]) -> Parameters {
        let of = |name: &Ident| {
            let bounds = generics::bounds_of(generics, name);
            if has_hint(attributes) || bounds.iter().any(|it| generics::is_transient(it) || self.implies_transient(it))
            {
                Takes::Code
            } else if bounds.iter().all(|bound| self.holds_for_closures(bound)) {
                Takes::CodeAsData
            } else {
                Takes::Values
            }
        };
        generics.type_params().map(|param| (param.ident.clone(), of(&param.ident))).collect()
    }

    fn add_signature(
        &mut self,
        item: &Ident,
        member: Option<&Ident>,
        signature: &syn::Signature,
        outer: &[(Ident, Takes)],
        attributes: &[Attribute],
    ) {
        let (generics, types) = Signature::named(signature);
        let mut parameters = self.parameters(&generics, attributes);
        if let syn::ReturnType::Type(_, ty) = &signature.output {
            parameters.extend(self.held_parameters(ty, &generics).into_iter().map(|name| (name, Takes::Code)));
        }
        parameters.extend_from_slice(outer);
        // A method without generics may share its name with one that has some.
        if !parameters.is_empty() || (member.is_some() && types.iter().any(|ty| matches!(ty, Type::FnPtr(_)))) {
            let inputs = types.iter().enumerate().map(|(position, ty)| (position.to_string(), quote!(#ty)));
            self.add_each(item, &key(member), inputs, &parameters);
        }
    }

    fn add_fields(&mut self, item: &Ident, variant: Option<&Ident>, fields: &Fields, parameters: &Parameters) {
        let inputs =
            fields.members().zip(fields).map(|(member, field)| (member_name(&member), field.ty.to_token_stream()));
        self.add_each(item, &key(variant), inputs, parameters);
    }

    fn add_each(
        &mut self,
        item: &Ident,
        member: &str,
        inputs: impl Iterator<Item = (String, TokenStream)>,
        parameters: &Parameters,
    ) {
        for (input, ty) in inputs {
            let Some(takes) = takes(ty, parameters) else { continue };
            let known = self.profile_mut(item).inputs.entry((member.to_owned(), input)).or_insert(takes);
            *known = takes.max(*known);
        }
    }

    /// Whether `method`, which closures have by default, gives back `Self` in a type that asks for a shader type.
    pub fn stores_self(&self, owner: &Ident, method: &syn::TraitItemFn) -> bool {
        let output = || method.sig.output.to_token_stream();
        method.default.is_some()
            && self.is_closure_trait(owner)
            && mentions(output(), &|name| name == "Self")
            && mentions(output(), &|name| self.is(name, |it| it.is_generic_type && it.needs_data()))
    }

    /// The inputs of the function, struct or variant at `path` that take code as data.
    pub fn data_inputs(&self, path: &Path) -> DataInputs {
        let mut names = path.segments.iter().rev().map(|segment| segment.ident.unraw().to_string());
        let (last, owner) = (names.next().expect("a path has a segment"), names.next());
        match owner.and_then(|owner| self.profiles.get(&owner)) {
            Some(owner) => data_inputs([&**owner], &last),
            None => {
                match self.profiles.get(&key(path.segments.iter().map(|it| &it.ident))).or(self.profiles.get(&last)) {
                    // It may be an imported variant.
                    None if last.starts_with(char::is_uppercase) => {
                        data_inputs(self.profiles.values().map(|it| &**it), &last)
                    }
                    own => data_inputs(own.map(|it| &**it), ""),
                }
            }
        }
    }

    /// Likewise for the operators in sight.
    pub fn data_operands(&self) -> DataInputs {
        data_inputs(self.profiles.values().map(|it| &**it), OPERATORS)
    }

    /// Likewise for every method of this name that is in sight, unless std has one too. The receiver is the first.
    pub fn data_inputs_of_method(&self, name: &Ident) -> DataInputs {
        let inputs = data_inputs(self.profiles.values().map(|it| &**it), &name.unraw().to_string());
        if inputs.names.is_empty() || is_of_std(name) { DataInputs::default() } else { inputs }
    }
}

impl Profile {
    fn inputs_of<'a>(&'a self, member: &'a str) -> impl Iterator<Item = (&'a String, Takes)> {
        let own = self.inputs.range((member.to_owned(), String::new())..).take_while(move |it| it.0.0 == member);
        own.map(move |((_, input), &takes)| (input, if self.takes_closures { Takes::Code } else { takes }))
    }

    /// Whether it asks for a shader type where a closure could be.
    fn needs_data(&self) -> bool {
        self.holder.is_none() && self.inputs.values().any(|&takes| takes == Takes::CodeAsData)
    }
}

fn data_inputs<'a>(profiles: impl IntoIterator<Item = &'a Profile>, member: &str) -> DataInputs {
    let owners: Vec<_> = profiles.into_iter().filter(|it| it.inputs_of(member).next().is_some()).collect();
    let all: Vec<_> = owners.iter().flat_map(|it| it.inputs_of(member)).collect();
    let data = all.iter().filter(|&&(input, takes)| takes == Takes::CodeAsData && !all.contains(&(input, Takes::Code)));
    DataInputs {
        names: data.map(|it| it.0.clone()).collect(),
        is_strict: owners
            .iter()
            .all(|it| it.marks.contains(&Mark::HasStrictImpl) || (it.is_trait && it.marks.contains(&Mark::Strict))),
    }
}

fn takes(ty: TokenStream, parameters: &[(Ident, Takes)]) -> Option<Takes> {
    // Rust makes a pointer there itself.
    if mentions(ty.clone(), &|name| name == "fn") {
        return Some(Takes::Code);
    }
    parameters.iter().filter(|(name, _)| mentions(ty.clone(), &|it| it == name)).map(|it| it.1).max()
}

fn has_hint(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| is_shader(it) && it.parse_args::<Ident>().is_ok_and(|hint| hint == "closures"))
}
