//! The user's traits and their impls. A trait holds the siblings; each impl overrides the graphs behind them.

use super::combinator::Combinator;
use super::hiding::Methods;
use super::method::{self, Home};
use super::signature::{Owner, Signature, This};
use super::{Errors, constant, generics, hiding, operator, outlives, relax, strengthen};
use crate::body::Dialect;
use crate::declared::Declared;
use crate::std_traits::{self, Family, StdTrait};
use crate::tokens::{bare_type, calls, take_attributes, type_ident};
use crate::{names, unsupported};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{ImplItem, ItemImpl, ItemTrait, Path, ReceiverKind, TraitItem, TraitItemFn, Type, parse_quote};

/// Every impl must have this item. A plain one could override a default method behind the graph's back.
///
/// Its result names the type that stands in for `Self` in a [`Combinator`].
const PROOF: &str = "put_the_shader_attribute_on_both_the_trait_and_its_impl";

/// An impl for a slice must have this item, which only a trait whose siblings do without `Sized` declares.
const SLICES: &str = "write_shader_slices_as_the_attribute_of_the_trait";

/// An impl for `f64` or its kin has no graphs, and must have this item. Only a trait whose siblings ask for a shader type declares it.
const NUMBERS: &str = "only_a_trait_without_impls_for_closures_or_iterators_is_for_this_number";

/// A trait whose constants hold functions requires this item. An impl that did not know would replace one behind its graph's back.
const CONSTANTS: &str = "a_trait_with_a_function_in_a_constant_must_be_in_sight_of_its_impls";

pub fn expand_trait(
    definition: &mut ItemTrait,
    takes_slices: bool,
    declared: &Declared,
    errors: &mut Errors,
) -> Vec<TokenStream> {
    let name = definition.ident.clone();
    let (hidden, support) = (names::hidden(), names::support(name.span()));
    let takes_slices = takes_slices || declared.is_for_slices(&name);
    let implies_transient = definition.supertraits.iter().any(generics::is_transient);
    let is_transient = implies_transient || declared.is_for_transients(&name);
    if std_traits::is_known(&name) {
        errors.push(syn::Error::new(
            name.span(),
            format!("`#[shader]` takes a trait named `{name}` for one of std's here; give it another name"),
        ));
    }
    generics::mirror_operators(&mut definition.supertraits, &quote!(Self));
    generics::bound_inherited_items(definition);
    definition.generics = generics::for_shader(&definition.generics);
    let own = definition.generics.clone();

    let [proof, slices, numbers] = [PROOF, SLICES, NUMBERS].map(|marker| Ident::new(marker, name.span()));
    let path = own.split_for_impl().1;
    let mut added = vec![if takes_slices {
        quote!(#hidden fn #proof() -> #support::Slot<Self>; #hidden fn #slices() {})
    } else if declared.has_stand_ins(&name) {
        quote!(#hidden fn #proof() -> #support::Slot<impl #name #path + #support::Value> where Self: ::core::marker::Sized;)
    } else {
        quote!(#hidden fn #proof() -> #support::Slot<Self> where Self: ::core::marker::Sized;)
    }];
    added.extend((!is_transient).then(|| quote!(#hidden fn #numbers() where Self: ::core::marker::Sized {})));
    let mut constants: Vec<_> = constant::of_trait(definition, declared).into_iter().map(TraitItem::Fn).collect();
    let in_sight = Ident::new(CONSTANTS, name.span());
    added.extend((!constants.is_empty()).then(|| quote!(#hidden fn #in_sight();)));
    for item in definition.items.iter_mut().chain(&mut constants) {
        match item {
            TraitItem::Type(associated) if !associated.bounds.iter().any(generics::is_transient) => {
                let name = &associated.ident;
                generics::mirror_operators(&mut associated.bounds, &quote!(Self::#name));
                associated.bounds.push(parse_quote!(#support::Value));
                associated.generics = generics::for_shader(&associated.generics);
            }
            TraitItem::Fn(method) => {
                take_attributes(&mut method.attrs, "shader");
                let is_data = !is_transient || (!implies_transient && declared.stores_self(&name, method));
                let this = if is_data { This::Any } else { This::Transient };
                let owner = Owner { dialect: Dialect::Trait, prefix: String::new(), generics: &own, this, declared };
                added.extend(beside_method(&name, method, takes_slices, &owner, errors));
            }
            _ => {}
        }
    }
    if !is_transient {
        strengthen::definition(definition);
    }
    definition.items.extend(added.into_iter().map(TraitItem::Verbatim));
    hiding::list_methods(definition, &constants)
}

/// The graph and the siblings of a method of the trait `name`.
fn beside_method(
    name: &Ident,
    method: &TraitItemFn,
    is_for_slices: bool,
    owner: &Owner,
    errors: &mut Errors,
) -> Vec<TokenStream> {
    let (support, path) = (names::support(name.span()), owner.generics.split_for_impl().1);
    let borrows = method.sig.receiver().is_some_and(|receiver| matches!(receiver.kind, ReceiverKind::Reference(..)));
    let (takes_slices, value) =
        (is_for_slices && borrows, matches!(owner.this, This::Any).then(|| quote!(+ #support::Value)));
    // `Sized` keeps the trait usable as `dyn` on the CPU.
    let relaxed = takes_slices.then(|| quote!(?));
    let home = Home {
        generics: &generics::joined(
            &parse_quote!(<__Self: #name #path + #relaxed ::core::marker::Sized #value>),
            owner.generics,
        ),
        open: generics::arguments(owner.generics),
        self_type: quote!(__Self),
        is_trait: true,
        takes_slices,
        qualified: quote!(<__Self as #name #path>),
        own: quote!(<Self as #name #path>),
        bound: if takes_slices { quote!(Self: #name #path #value) } else { quote!(Self: ::core::marker::Sized #value) },
    };
    let signature = Signature::new(&method.sig);
    let graph = method.default.as_ref().map_or_else(|| quote!(loop {}), |block| signature.graph(owner, block, errors));
    let graph = method::graph_function(&signature, &graph, &home.bound);
    [graph].into_iter().chain(method::siblings(&signature, &quote!(), &home)).collect()
}

pub fn expand_impl(block: &mut ItemImpl, declared: &Declared, errors: &mut Errors) -> Vec<TokenStream> {
    let path = block.trait_.as_ref().map(|(path, _)| path.clone()).expect("the caller saw a trait");
    let segment = path.segments.last().expect("a path has a segment");
    let last = &segment.ident;
    if let Some(std_trait) = StdTrait::of(segment) {
        let counterpart = operator::expand(block, &path, std_trait, declared, errors);
        strengthen::parameters(&mut block.generics);
        // Every type has `into`, so its own is checked where it is defined. `Iterator` covers `len`.
        let is_checked = !matches!(std_trait.family, Family::Convert | Family::Total)
            && last != "FromIterator"
            && last != "ExactSizeIterator";
        let check =
            is_checked.then(|| hiding::check(&block.generics, &block.self_ty, Methods::Listed(&std_trait.callable())));
        hiding::make_deniable(block);
        return [counterpart].into_iter().chain(check.flatten()).collect();
    }
    if last == "Drop" {
        errors.push(syn::Error::new(last.span(), "a shader runs no destructors; call a method where the value ends"));
        return Vec::new();
    }
    if has_no_graphs(block, &path, declared) {
        // It may rely on impls that ask for shader types. If it does not, a plain trait's bound must still admit `f64`.
        let calls_itself = calls(block.to_token_stream())
            .iter()
            .any(|call| call.owner.as_ref().is_some_and(|it| it == "Self" || it == "self"));
        if calls_itself || strengthen::names_own_trait(&block.generics, declared, |_| true) {
            strengthen::parameters(&mut block.generics);
        }
        return Vec::new();
    }

    let (hidden, proof) = (names::hidden(), Ident::new(PROOF, last.span()));
    let (support, combinator) = (names::support(last.span()), Combinator::of(block, &proof, declared));
    let proof = proof_of(block, &path, &proof, combinator.as_ref(), declared);
    let in_sight = Ident::new(CONSTANTS, last.span());
    let in_sight = declared.constants_of_trait(&path).next().map(|_| quote!(#hidden fn #in_sight() {}));
    let proof = quote!(#proof #in_sight);
    if let Some(ty) = type_ident(&block.self_ty).filter(|ty| unsupported::number(&ty.to_string()).is_some()) {
        // No shader can hold the type, so the impl needs no graphs.
        let numbers = Ident::new(NUMBERS, ty.span());
        if declared.is_only_for_data(last) || declared.is_for_transients(last) {
            let message = format!(
                "a shader has no `{ty}`, so that cannot have a `#[shader]` trait which is `Sized` or `Copy`, returns `impl Trait`, \
                or is for closures or iterators; give it a trait without `#[shader]`"
            );
            errors.push(syn::Error::new(ty.span(), message));
        } else {
            block.items.push(ImplItem::Verbatim(quote_spanned!(ty.span()=> #hidden fn #numbers() {})));
        }
        method::methods(&mut block.items).for_each(drop);
        block.items.push(ImplItem::Verbatim(proof));
        return Vec::new();
    }
    // A method cannot ask more of the impl's generics than the trait does, so the impl itself must.
    // The trait does ask it of `Self`, which leaves `impl<T: ?Sized> Trait for T` its `dyn` on the CPU, and its closures.
    let for_shader =
        if combinator.is_some() { generics::for_shader(&block.generics) } else { declared.generics_of_graphs(block) };
    let is_bound_by_method = (generics::is_unsized_blanket(block) && !declared.is_for_slices(last))
        || (declared.is_extension(block) && declared.is_lenient(last));
    let bound = if is_bound_by_method { quote!(Self: ::core::marker::Sized + #support::Value) } else { quote!() };
    let checked = if is_bound_by_method { block.generics.clone() } else { generics::for_shader(&block.generics) };
    if !is_bound_by_method {
        block.generics = for_shader.clone();
    }
    let owner = Owner {
        dialect: Dialect::Trait,
        prefix: method::prefix(&block.self_ty),
        generics: &for_shader,
        this: This::of(block, declared),
        declared,
    };
    // The proof goes first, so that its name explains the errors if the trait is a plain one.
    let (mut added, constants) = (vec![proof], constant::of_impl(block, declared));
    for method in method::methods(&mut block.items).chain(&constants) {
        let signature = Signature::new(&method.sig);
        let graph = signature.graph(&owner, &method.block, errors);
        let graph = combinator.as_ref().map(|combinator| combinator.graph(&signature, &graph)).unwrap_or(graph);
        added.push(method::graph_function(&signature, &graph, &bound));
    }
    if let Type::Slice(_) = bare_type(&block.self_ty) {
        let slices = Ident::new(SLICES, last.span());
        added.push(quote_spanned!(last.span()=> #hidden fn #slices() {}));
    }
    for item in &mut block.items {
        if let ImplItem::Type(associated) = item {
            associated.generics = generics::for_shader(&associated.generics);
        }
    }
    block.items.extend(added.into_iter().map(ImplItem::Verbatim));
    strengthen::methods(block);
    if combinator.is_some() {
        relax::parameters(&mut block.generics, declared);
    }
    let check = hiding::check(&checked, &block.self_ty, Methods::Of(&path, declared.root_for(&path)));
    // The library has the inherent methods of ranges.
    let check =
        check.filter(|_| !declared.std_name(&block.self_ty).is_some_and(|it| it.to_string().starts_with("Range")));
    hiding::make_deniable(block);
    check.into_iter().collect()
}

/// The function `name`, which is [`PROOF`], for an impl of the trait at `path`. The impl may not see whether that needs a stand-in.
fn proof_of(
    block: &ItemImpl,
    path: &Path,
    name: &Ident,
    combinator: Option<&Combinator>,
    declared: &Declared,
) -> TokenStream {
    let (hidden, support) = (names::hidden(), names::support(name.span()));
    // A result cannot leave out a lifetime, as the header can.
    let is_opaque = path.segments.last().is_some_and(|last| declared.has_stand_ins(&last.ident))
        && !outlives::elides(&parse_quote!(#path));
    let stand_in = if is_opaque { quote!(impl #path + #support::Value) } else { quote!(Self) };
    let value = match (declared.pointer_for(block), combinator) {
        (Some(pointer), _) if is_opaque => quote!(#support::slot::<#pointer>()),
        (_, Some(combinator)) if is_opaque => combinator.stand_in(),
        _ => quote!(#support::slot::<Self>()),
    };
    quote_spanned!(name.span()=> #hidden fn #name() -> #support::Slot<#stand_in> { #value })
}

pub fn has_no_graphs(block: &ItemImpl, path: &Path, declared: &Declared) -> bool {
    let last = &path.segments.last().expect("a path has a segment").ident;
    let is_generic =
        |item: &ImplItem| matches!(item, ImplItem::Fn(method) if method.sig.generics.type_params().next().is_some());
    std_traits::has_no_graphs(last)
        // A shader may well have its own trait of this name, but hardly with a generic hasher.
        || (last == "Hash" && block.items.iter().any(is_generic) && !path.get_ident().is_some_and(|name| declared.is_own_trait(name)))
        || ["std", "core", "alloc", "fmt", "bytemuck", "serde"].iter().any(|root| path.segments[0].ident == root)
}
