//! Compiles shades' own library: the methods of `f32`, glam's types, slices, `Option` and iterators.
//!
//! One library function serves every type that has the method, so it is not checked against any one
//! of them and gets no copy for rustc. `shades-core/src/library/mod.rs` describes how it is written.

use crate::body::{self, Dialect, Source, SourceParam};
use crate::item::signature::{parameter, receiver_type};
use crate::names;
use crate::tokens::{take_attributes, type_ident};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Expr, FnArg, Generics, Item, ItemFn, ItemMod, Pat, ReturnType, Stmt, Token, Type, Visibility};

/// The types whose methods a module's `pub` functions are.
pub struct Owners {
    types: Punctuated<Owner, Token![,]>,
}

struct Owner {
    /// Whether its methods come from a trait, and so do not hide a user's of the same name.
    from_trait: bool,
    generics: Option<Generics>,
    ty: Type,
}

impl Parse for Owners {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (mut types, mut from_trait) = (Punctuated::<Owner, _>::parse_terminated(input)?, false);
        // `trait` holds for all the types after it.
        for owner in &mut types {
            from_trait |= owner.from_trait;
            owner.from_trait = from_trait;
        }
        Ok(Self { types })
    }
}

impl Parse for Owner {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let from_trait = input.parse::<Option<Token![trait]>>()?.is_some();
        let generics = input.parse::<Option<Token![impl]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { from_trait, generics, ty: input.parse()? })
    }
}

pub fn expand(owners: &Owners, mut module: ItemMod) -> syn::Result<TokenStream> {
    let Some((_, items)) = &mut module.content else {
        return Err(syn::Error::new_spanned(module, "the module must be inline"));
    };
    let support = names::support(Span::call_site());
    let is_generic = owners.types.iter().any(|owner| owner.generics.is_some());
    let mut siblings = Siblings::default();
    let mut twins = Vec::new();
    for item in items.iter_mut() {
        let Item::Fn(function) = item else { continue };
        let stands_for = take_attributes(&mut function.attrs, "stands_for").pop();
        let (name, fact) = (&function.sig.ident, fact(function)?);
        let mut tokens = quote!(pub(crate) const #name: #support::Fact = #fact;);
        if matches!(function.vis, Visibility::Public(_)) {
            tokens.extend(
                quote!(pub struct #name {} impl #support::Known for #name { const FACT: #support::Fact = #name; }),
            );
            match stands_for {
                Some(attribute) => twins.push(twin(function, &attribute.parse_args()?)),
                None => siblings.add(function, &quote!(#name), is_generic),
            }
        }
        *item = Item::Verbatim(tokens);
    }
    let twins =
        (!twins.is_empty()).then(|| quote!(pub mod twins { #[allow(unused_imports)] use super::*; #(#twins)* }));
    let traits = (!owners.types.is_empty()).then(|| siblings.traits(owners));
    items.push(Item::Verbatim(quote!(#twins #traits)));
    Ok(quote!(#[allow(non_upper_case_globals, non_camel_case_types, non_snake_case, missing_docs)] #module))
}

/// The description of a type that the library names.
pub fn describe(ty: TokenStream) -> TokenStream {
    let support = names::support(Span::call_site());
    match ty.to_string().as_str() {
        "Self" => quote!(&#support::Type::This),
        "Lane" | "Output" => quote!(&#support::Type::#ty),
        _ => body::describe(&ty),
    }
}

/// Only the types that a literal can have matter in a signature. The rest are documentation.
fn describe_if_literal(ty: &Type) -> Option<TokenStream> {
    let name = type_ident(ty)?;
    names::SCALARS.iter().chain(&["Self", "Lane", "Output"]).any(|known| name == known).then(|| describe(quote!(#name)))
}

fn fact(function: &ItemFn) -> syn::Result<TokenStream> {
    let (signature, support) = (&function.sig, names::support(Span::call_site()));
    let mut params = Vec::new();
    for input in &signature.inputs {
        let ty = match input {
            FnArg::Receiver(receiver) => receiver_type(receiver),
            FnArg::Typed(typed) => (*typed.ty).clone(),
        };
        let (pattern, passing, referent) = parameter(input, &ty)?;
        params.push(SourceParam { pattern, passing, described: describe_if_literal(referent), ty });
    }
    if let Some(callee) = forwards_to(function, &params) {
        return Ok(callee);
    }
    let inline = function.attrs.iter().find(|attribute| attribute.path().is_ident("inline"));
    let inline_is =
        |word| inline.is_some_and(|attribute| attribute.parse_args::<Ident>().is_ok_and(|given| given == word));
    let graph = body::graph(Source {
        dialect: Dialect::Library,
        ident: &signature.ident,
        name: signature.ident.to_string(),
        params,
        output: None,
        described_output: match &signature.output {
            ReturnType::Type(_, ty) => describe_if_literal(ty),
            ReturnType::Default => None,
        },
        block: &function.block,
        identity: quote!({
            struct __Identity;
            __id::<__Identity>()
        }),
        inline: if inline.is_some() { !inline_is("never") } else { function.block.stmts.len() == 1 },
        forwards_arguments: inline_is("always"),
    })?;
    Ok(quote!(#support::Fact::Function(|| #graph)))
}

/// A function that only hands its arguments to an instruction or constructor *is* that, which saves the linker a call.
fn forwards_to(function: &ItemFn, params: &[SourceParam]) -> Option<TokenStream> {
    let [Stmt::Expr(Expr::Call(call), None)] = function.block.stmts.as_slice() else { return None };
    let Expr::Path(callee) = &*call.func else { return None };
    let in_order = call.args.len() == params.len()
        && call.args.iter().zip(params).all(|(argument, param)| match &param.pattern {
            Pat::Ident(name) => {
                argument.to_token_stream().to_string().replace("self", body::SELF) == name.ident.to_string()
            }
            _ => false,
        });
    let all_are = |names: &[&str]| {
        params.iter().all(|param| type_ident(&param.ty).is_some_and(|ty| names.iter().any(|name| ty == name)))
    };
    let first = &callee.path.segments[0].ident;
    if !in_order || !function.attrs.iter().all(|attribute| attribute.path().is_ident("doc")) {
        None
    } else if first == "gpu" && function.sig.receiver().is_some() && all_are(&["Self"]) {
        Some(callee.to_token_stream())
    } else if names::is_capitalised(first) && all_are(&["Self", "Lane", "Vector", "f32", "i32", "u32", "bool"]) {
        let (support, described) = (names::support(Span::call_site()), describe(callee.to_token_stream()));
        Some(quote!(#support::Fact::Type(#described)))
    } else {
        None
    }
}

/// The generics and bound that read a function's result from its type, `__Item`, if the library needs it.
fn result_of_item(function: &ItemFn) -> (TokenStream, TokenStream, TokenStream) {
    if !returns_output(function) {
        return (quote!(<__Item>), quote!(), quote!(()));
    }
    let args: Vec<_> = (0..function.sig.inputs.len()).map(|index| format_ident!("A{index}")).collect();
    (quote!(<__Item, #(#args,)* R>), quote!(where __Item: Fn(#(#args),*) -> R), quote!(R))
}

fn returns_output(function: &ItemFn) -> bool {
    matches!(&function.sig.output, ReturnType::Type(_, ty) if type_ident(ty).is_some_and(|name| name == "Output"))
}

/// The twin that the library lends to the free function `item`.
fn twin(function: &ItemFn, item: &Expr) -> TokenStream {
    let (name, support) = (&function.sig.ident, names::support(Span::call_site()));
    let (generics, bound, output) = result_of_item(function);
    quote! {
        #[doc(hidden)]
        pub struct #name {}
        impl #name {
            pub fn __link #generics (&self, _: &__Item, _: #support::Slot<()>, _: &impl Sized)
                -> #support::Named<#support::Library<super::#name, (), #output>, Self, __Item> #bound { #support::any() }
        }
        impl #support::ItemPath for #name {
            const PATH: Option<fn() -> &'static str> = Some(|| #support::generic_path(&#item));
        }
    }
}

#[derive(Default)]
struct Siblings {
    by_value: TokenStream,
    others: TokenStream,
}

impl Siblings {
    fn add(&mut self, function: &ItemFn, callee: &TokenStream, is_generic: bool) {
        let (name, support) = (&function.sig.ident, names::support(Span::call_site()));
        let this = if is_generic { quote!(()) } else { quote!(Self) };
        if !is_generic {
            let (sibling, (generics, bound, output)) = (names::path_sibling(name), result_of_item(function));
            self.others.extend(quote! {
                fn #sibling #generics (_: &__Item, _: #support::Slot<()>) -> #support::Library<#callee, Self, #output> #bound { loop {} }
            });
        }
        let Some(mut receiver) = function.sig.receiver().cloned() else { return };
        receiver.mutability = None;
        let (sibling, output) =
            (names::method_sibling(name), if returns_output(function) { quote!(R) } else { quote!(()) });
        let by_value = matches!(receiver.kind, syn::ReceiverKind::Value);
        if by_value { &mut self.by_value } else { &mut self.others }.extend(quote! {
            fn #sibling<A, R>(#receiver, _: A, _: &R) -> #support::Library<#callee, #this, #output> { loop {} }
        });
    }

    fn traits(&self, owners: &Owners) -> TokenStream {
        let (Self { by_value, others }, support) = (self, names::support(Span::call_site()));
        let impls = owners.types.iter().map(|Owner { from_trait, generics, ty }| {
            let sized = (!matches!(ty, Type::Slice(_))).then(|| quote!(impl #generics ByValue for #ty {}));
            // Lookup meets the wrapper first, which gives these the priority of inherent methods.
            let inherent = sized
                .as_ref()
                .filter(|_| !from_trait)
                .map(|_| quote!(impl #generics ByValue for #support::InShader<#ty> {}));
            quote!(#sized #inherent impl #generics Others for #ty {})
        });
        quote! {
            pub trait ByValue: Sized { #by_value }
            pub trait Others { #others }
            #(#impls)*
            pub mod methods { pub use super::{ByValue as _, Others as _}; }
        }
    }
}

/// Every `xy`, `wzyx` and `with_xy` of glam's swizzle traits. Whether a vector has one is rustc's to say.
pub fn swizzles() -> TokenStream {
    let support = names::support(Span::call_site());
    let mut siblings = Siblings::default();
    for length in 2..=4_u32 {
        for code in 0..4_usize.pow(length) {
            let lanes: Vec<_> = (0..length).map(|position| code >> (2 * position) & 3).collect();
            let name: String = lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][lane]).collect();
            let distinct = length < 4 && (1..lanes.len()).all(|index| !lanes[..index].contains(&lanes[index]));
            for name in [name.clone()].into_iter().chain(distinct.then(|| format!("with_{name}"))) {
                let (name, code) = (Ident::new(&name, Span::call_site()), code as u8);
                siblings.add(&syn::parse_quote!(fn #name(self) {}), &quote!(#support::Swizzle<#length, #code>), false);
            }
        }
    }
    siblings.traits(&syn::parse_quote!(trait Vec2, Vec3, Vec3A, Vec4, IVec2, IVec3, IVec4, UVec2, UVec3, UVec4))
}
