//! Methods and associated functions. Each gets siblings that rustc's own lookup finds where it finds the method.

use super::signature::{Owner, Signature, This, unbounded};
use super::{Errors, constant, generics, outlives, strengthen};
use crate::body::Dialect;
use crate::declared::Declared;
use crate::names;
use crate::tokens::{bare_type, conditions, mentions, replace, take_attributes};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{FnArg, Generics, ImplItem, ImplItemFn, ItemImpl, ReturnType, Type};

/// Where a method's siblings go.
pub struct Home<'a> {
    /// The generics of the `impl` or trait, with a shader's bounds.
    pub generics: &'a Generics,
    /// Those of them that a receiver does not determine.
    pub open: Vec<Ident>,
    /// What `Self` is inside a nested item.
    pub self_type: TokenStream,
    /// `<Type>` or `<__Self as Trait>`.
    pub qualified: TokenStream,
    /// The same outside a nested item. A supertrait may have a method of the same name.
    pub own: TokenStream,
    /// A predicate for every sibling.
    pub bound: TokenStream,
    pub is_trait: bool,
    /// Whether `Self` may be a slice.
    pub takes_slices: bool,
}

pub fn expand_inherent(block: &mut ItemImpl, declared: &Declared, errors: &mut Errors) -> Vec<TokenStream> {
    let generics = declared.generics_of_graphs(block);
    let self_type = block.self_ty.to_token_stream();
    let owner = Owner {
        dialect: Dialect::Inherent,
        prefix: prefix(&block.self_ty),
        generics: &generics,
        this: This::of(block, declared),
        declared,
    };
    let home = Home {
        generics: &generics,
        open: Vec::new(),
        qualified: quote!(<#self_type>),
        own: quote!(Self),
        self_type,
        bound: quote!(),
        is_trait: false,
        takes_slices: false,
    };
    let (mut items, constants) = (Vec::new(), constant::of_impl(block, declared));
    for method in methods(&mut block.items).chain(&constants) {
        let signature = Signature::new(&method.sig);
        let graph = graph_function(&signature, &signature.graph(&owner, &method.block, errors), &quote!());
        let (hidden, visibility, marker) = (names::hidden(), &method.vis, names::inherent_marker(&method.sig.ident));
        let marker = quote!(#hidden pub const #marker: () = (););
        items.extend(siblings(&signature, visibility, &home).into_iter().chain([graph, marker]));
    }
    for item in &block.items {
        if let ImplItem::Const(constant) = item {
            let conditions = conditions(&constant.attrs);
            items.extend(constant_sibling(&constant.ident, &constant.vis).map(|sibling| quote!(#conditions #sibling)));
        }
    }
    strengthen::parameters(&mut block.generics);
    strengthen::methods(block);
    super::hiding::make_deniable(block);
    let (quiet, (params, _, bounds), self_type) = (names::quiet(), generics.split_for_impl(), &home.self_type);
    vec![quote!(#quiet impl #params #self_type #bounds { #(#items)* })]
}

/// A constant or variant in lower case is looked up as a function, and this says that it is none.
pub fn constant_sibling(name: &Ident, visibility: &impl ToTokens) -> Option<TokenStream> {
    let (hidden, support, sibling) = (names::hidden(), names::support(name.span()), names::path_sibling(name));
    (!names::is_capitalised(name)).then(|| {
        quote!(#hidden #visibility fn #sibling<__Item>(self, _: &__Item, _: #support::Slot<()>) -> #support::Flag<false> { #support::Flag })
    })
}

/// The functions of an `impl`, without a `#[shader]` of their own, which would add nothing.
pub fn methods(items: &mut [ImplItem]) -> impl Iterator<Item = &ImplItemFn> {
    items.iter_mut().filter_map(|item| match item {
        ImplItem::Fn(method) => {
            take_attributes(&mut method.attrs, "shader");
            Some(&*method)
        }
        _ => None,
    })
}

/// `Light_`, for the methods of `Light`.
pub fn prefix(ty: &Type) -> String {
    match bare_type(ty) {
        Type::Path(path) => path
            .path
            .segments
            .last()
            .map_or_else(String::new, |last| format!("{}_", syn::ext::IdentExt::unraw(&last.ident))),
        _ => String::new(),
    }
}

pub fn graph_function(signature: &Signature, graph: &TokenStream, bound: &TokenStream) -> TokenStream {
    let name = names::graph_sibling(&signature.original.ident);
    let (hidden, support, (params, bounds)) =
        (names::hidden(), names::support(name.span()), split(&outlives::self_contained(&signature.generics)));
    quote!(#hidden #[inline] fn #name #params () -> &'static #support::Function where #bounds #bound { #graph })
}

/// The hidden functions that a call of the method is linked through.
pub fn siblings(signature: &Signature, visibility: &impl ToTokens, home: &Home) -> Vec<TokenStream> {
    let name = &signature.original.ident;
    let (hidden, support, bound) = (names::hidden(), names::support(name.span()), &home.bound);
    let (callee_name, graph_name) = (names::callee_sibling(name), names::graph_sibling(name));
    let arguments = generics::arguments(&signature.generics);

    // Only parameters that mention a generic are matched, so that other mistakes are reported once.
    let is_open = |tokens: TokenStream| mentions(tokens, &|name| arguments.contains(name) || home.open.contains(name));
    let skipped = usize::from(signature.original.receiver().is_some());
    let open: Vec<_> =
        signature.types[skipped..].iter().map(|ty| is_open(ty.to_token_stream()).then_some(ty)).collect();

    let own = outlives::with(&signature.generics, &signature.implied(home.generics));
    let (qualified, (params, bounds), open_types) = (&home.qualified, split(&own), open.iter().flatten());
    let of_header = outlives::implied(&syn::parse2(home.self_type.clone()).ok(), home.generics);
    let graph = quote!(#qualified::#graph_name::<#(#arguments),*>);
    let body = callee(&outlives::with(&generics::joined(home.generics, &own), &of_header), &graph, &|tokens| {
        outside(tokens, &home.self_type)
    });
    // If it held the lifetime of a `&T`, the other siblings would have to show that `T` outlives one of theirs.
    let lifetimes = home.generics.lifetimes().filter(|_| home.is_trait).map(|param| &param.lifetime);
    let outer = generics::arguments(home.generics)
        .into_iter()
        .map(|name| if name == "__Self" { quote!(Self) } else { quote!(#name) });
    let held = quote!(use<#(#lifetimes,)* #(#outer,)* #(#arguments),*>);
    let callee = quote! {
        #hidden fn #callee_name #params (_: (#(#open_types,)*)) -> impl #support::Known + #held where #bounds #bound { #body }
    };

    // The signature may imply that one of the impl's lifetimes outlives another.
    let is_plain = generics::arguments(home.generics).is_empty() && home.generics.lifetimes().count() < 2;
    let (with_item, pointer) = match arguments.is_empty() && is_plain {
        true => (syn::parse_quote!(<__Item>), None),
        false => signature.with_item(home.generics),
    };
    let (path_name, explicit, (params, bounds)) =
        (names::path_sibling(name), signature.explicit_type(), split(&with_item));
    // `for<'_>` defers the check, for a struct that ends in a run-time array.
    let deferred = (!home.is_trait).then(|| quote!(for<'__any>));
    let (borrow, sized) = match home.takes_slices {
        true => (quote!(&), quote!()),
        false => (quote!(), quote!(#deferred Self: ::core::marker::Sized,)),
    };
    let own = &home.own;
    let mut link = quote!(#own::#callee_name::<#(#arguments),*>(#support::any()));
    let mut result = quote!(impl #support::Known);
    // A caller looks up a method on the result. A trait's bare `impl` would have none until `Self` is inferred.
    if home.is_trait {
        (result, link) =
            (quote!(#support::Named<#result, #support::OfTrait, __Item>), quote!(#support::of_trait(#link)));
    }
    if let Some(pointer) = pointer {
        (result, link) = (quote!(#support::Unsafe<#result, #pointer>), quote!(#support::with_pointer(#link)));
    }
    let by_path = quote! {
        #hidden #visibility fn #path_name #params (#borrow self, _: &__Item, _: #explicit) -> #result where #bounds #sized #bound {
            #link
        }
    };

    let mut siblings = vec![callee, by_path];
    siblings.extend(signature.explicit_function(
        visibility,
        &names::explicit_sibling(name),
        &quote!(_: #support::Slot<#borrow Self>),
        bound,
    ));
    siblings.extend(by_receiver(
        signature,
        visibility,
        home,
        &open,
        signature.output().filter(|output| is_open(output.clone())),
    ));
    siblings
}

/// The sibling for `receiver.method(..)`. It keeps the user's generics, so that it takes the same turbofish.
fn by_receiver(
    signature: &Signature,
    visibility: &impl ToTokens,
    home: &Home,
    open: &[Option<&Type>],
    output: Option<TokenStream>,
) -> Option<TokenStream> {
    let original = signature.original;
    let mut receiver = original.receiver()?.clone();
    (receiver.mutability, receiver.attrs) = (None, Vec::new());
    let (hidden, support, anything) =
        (names::hidden(), names::support(original.ident.span()), quote!(impl ::core::marker::Sized));

    let mut written = original.clone();
    written.output = ReturnType::Default;
    generics::bound_impls(&mut written);
    let types = written.inputs.iter().skip(1).zip(open).map(|(input, open)| match (input, open) {
        (FnArg::Typed(typed), Some(_)) => typed.ty.to_token_stream(),
        _ => anything.clone(),
    });
    let args = if open.iter().any(Option::is_some) { quote!((#(#types,)*)) } else { anything.clone() };
    let passed = open.iter().enumerate().filter(|(_, open)| open.is_some()).map(|(index, _)| syn::Index::from(index));

    let explicit = generics::arguments(&original.generics);
    let inferred = generics::arguments(&signature.generics).into_iter().skip(explicit.len()).map(|_| quote!(_));
    // What is implied about an `impl Trait` cannot be written here, but follows from `args`.
    let mut implied = signature.implied(home.generics);
    implied.retain(|predicate| !mentions(predicate.to_token_stream(), &|name| name.to_string().starts_with("__Impl")));
    let (params, bounds) = split(&outlives::with(&generics::for_shader(&original.generics), &implied));
    let (name, callee_name) = (names::method_sibling(&original.ident), names::callee_sibling(&original.ident));
    let (output, bound, own) = (output.unwrap_or(anything), &home.bound, &home.own);
    Some(quote! {
        #hidden #visibility fn #name #params (#receiver, args: #args, _: &#output) -> impl #support::Known where #bounds #bound {
            #own::#callee_name::<#(#explicit,)* #(#inferred),*>((#(args.#passed,)*))
        }
    })
}

/// Statements that end in a value whose type stands for `graph` with these generics.
///
/// `translate` rewrites the bounds for use inside a nested item.
pub fn callee(generics: &Generics, graph: &TokenStream, translate: &dyn Fn(TokenStream) -> TokenStream) -> TokenStream {
    let support = names::support(Span::call_site());

    let (declared, arguments) = (unbounded(generics), generics::arguments(generics));
    let (params, bounds) = split(generics);
    let markers = generics.type_params().map(|param| &param.ident);
    let header = translate(quote!(impl #params #support::Known for __Callee<#(#arguments),*> where #bounds));
    let outer = arguments.iter().map(|name| if name == "__Self" { quote!(Self) } else { quote!(#name) });
    quote! {
        struct __Callee<#(#declared),*>(#support::Slot<(#(#support::Slot<#markers>,)*)>);
        #header { const FACT: #support::Fact = #support::Fact::Function(#graph); }
        __Callee::<#(#outer),*>(#support::slot())
    }
}

/// `tokens` with `Self` spelled out.
pub fn outside(tokens: TokenStream, self_type: &TokenStream) -> TokenStream {
    replace(tokens, &|rest| {
        matches!(&rest[0], TokenTree::Ident(name) if name == "Self").then(|| (self_type.clone(), 1))
    })
}

/// The parameters in angle brackets, and the predicates each followed by a comma.
fn split(generics: &Generics) -> (TokenStream, TokenStream) {
    let predicates = generics.where_clause.iter().flat_map(|clause| &clause.predicates);
    (generics.split_for_impl().0.into_token_stream(), quote!(#(#predicates,)*))
}
