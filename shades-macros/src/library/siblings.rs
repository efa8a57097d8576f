//! The hidden items through which a user's call finds a library function.

use super::owners::{Owner, Owners};
use crate::body::may_copy_code;
use crate::names;
use crate::tokens::{mentions, replace, type_ident};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::{Expr, FnArg, ItemFn, Path, ReturnType, Type};

/// The generics and bound that read a function's result from its type, `__Item`, if the library needs it.
///
/// With `ties_receiver`, the bound also infers the arguments of a generic `Self`, which `Option::unwrap` leaves open.
/// A function without a receiver must return `Self`.
fn result_of_item(function: &ItemFn, ties_receiver: bool) -> (TokenStream, TokenStream, TokenStream) {
    let (args, output) = (argument_types(written_arguments(function)), output(function));
    if !ties_receiver && output.is_none() && args.len() == function.sig.inputs.len() {
        return (quote!(<__Item>), quote!(), quote!(()));
    }
    let pointer = match function.sig.receiver().map(|receiver| &receiver.kind) {
        None => quote!(Box<R>),
        Some(syn::ReceiverKind::Value) => quote!(Box<A0>),
        Some(_) => quote!(A0),
    };
    let tie = ties_receiver.then(|| quote!(#pointer: ::core::ops::Deref<Target = Self>));
    (quote!(<__Item, #(#args,)* R>), quote!(__Item: Fn(#(#args),*) -> R, #tie), output.unwrap_or(quote!(())))
}

fn argument_types(count: usize) -> Vec<Ident> {
    (0..count).map(|index| format_ident!("A{index}")).collect()
}

/// What `Output` stands for: the call's result `R`, or the argument whose parameter is declared as `Argument`.
fn output(function: &ItemFn) -> Option<TokenStream> {
    let is_named = |ty: &Type, wanted| type_ident(ty).is_some_and(|name| name == wanted);
    let is_argument = |input: &FnArg| matches!(input, FnArg::Typed(typed) if is_named(&typed.ty, "Argument"));
    let argument =
        function.sig.inputs.iter().position(is_argument).map(|index| format_ident!("A{index}").into_token_stream());
    argument.or_else(|| {
        matches!(&function.sig.output, ReturnType::Type(_, ty) if is_named(ty, "Output")).then(|| quote!(R))
    })
}

/// How many arguments the user's call has: an impl that the function is `#[given(..)]` is not one of them.
fn written_arguments(function: &ItemFn) -> usize {
    let is_given = |input: &&FnArg| matches!(input, FnArg::Typed(typed) if type_ident(&typed.ty).is_some_and(|name| name == "Given"));
    function.sig.inputs.len() - function.sig.inputs.iter().filter(is_given).count()
}

/// The type that stands for a function in its siblings, and the predicate that they need for it.
pub struct Callee {
    ty: TokenStream,
    bound: TokenStream,
}

impl Callee {
    pub fn new(path: TokenStream) -> Self {
        Self { ty: path, bound: quote!() }
    }

    /// The predicate puts the error for an impl that shaders cannot see on the user's call.
    pub fn given(path: TokenStream, given: &Path, function: &ItemFn) -> Self {
        let support = names::support(Span::call_site());
        // These are checked after the whole body.
        if may_copy_code(&function.sig.ident) {
            return Self::new(quote!(#support::Given<#path, #support::#given>));
        }
        let question = quote!(#support::ShaderImpl<#support::#given>);
        let subject = if argument_parameter(function).is_some() { quote!(()) } else { quote!(R) };
        Self {
            ty: quote!(#support::Given<#path, <#subject as #question>::Answer>),
            bound: quote!(#subject: #question,),
        }
    }
}

/// The type parameter of a method that takes the type of its argument as a turbofish.
fn argument_parameter(function: &ItemFn) -> Option<&Ident> {
    function.sig.generics.type_params().map(|param| &param.ident).find(|name| *name != "R")
}

/// The twin that the library lends to the free function `item`.
pub fn twin(function: &ItemFn, Callee { ty: callee, bound: given }: &Callee, item: &Expr) -> TokenStream {
    let (name, support) = (&function.sig.ident, names::support(Span::call_site()));
    let (generics, bound, output) = result_of_item(function, false);
    let is_generic =
        matches!(item, Expr::Path(path) if path.path.segments.iter().any(|segment| !segment.arguments.is_none()));
    let (link, identity) = if is_generic {
        let path = quote!(const PATH: fn() -> &'static str = || #support::generic_path(&#item););
        (quote!(Named), quote!(impl #support::ItemPath for #name { #path }))
    } else {
        let id = quote!(const ID: ::core::any::TypeId = #support::item_id(&#item););
        (quote!(Exactly), quote!(impl #support::Item for #name { #id }))
    };
    quote! {
        #[doc(hidden)]
        pub struct #name {}
        impl #name {
            pub fn __link #generics (&self, _: &__Item, _: #support::Slot<()>, _: impl Sized)
                -> #support::#link<#support::Library<#callee, (), #output>, Self, __Item> where #given #bound { #support::any() }
        }
        #identity
    }
}

/// See [`Siblings::checks`].
fn check(function: &ItemFn) -> Option<TokenStream> {
    // rustc could not infer their type arguments.
    const GENERIC: &str = "map then then_some then_with to_int_unchecked fetch_update try_update update";
    let name = Some(&function.sig.ident).filter(|name| !GENERIC.split(' ').any(|generic| *name == generic))?;
    Some(match function.sig.receiver().map(|receiver| &receiver.kind) {
        None => quote!(_ = <$ty>::#name;),
        Some(kind) => {
            let borrow = if let syn::ReceiverKind::Reference(_, _, mutable) = kind {
                quote!(&'static #mutable)
            } else {
                quote!()
            };
            // A swizzle is declared without its argument.
            let arguments = written_arguments(function).max(1 + usize::from(name.to_string().starts_with("with_")));
            let others = (1..arguments).map(|_| quote!(_));
            quote!(let _: unsafe fn(#borrow $ty, #(#others),*) -> _ = <$ty>::#name;)
        }
    })
}

#[derive(Default)]
pub struct Siblings {
    /// Statements that compile if `$ty` has each method, with the same receiver.
    checks: TokenStream,
    by_value: TokenStream,
    others: TokenStream,
    /// Those that take `&mut self`, where `others` come first on a `&` and these must not.
    mutating: TokenStream,
    /// A slice is no value, so its paths lead through `InShader`.
    is_slice: bool,
}

impl Siblings {
    pub fn of(owners: &Owners) -> Self {
        Self { is_slice: owners.types.iter().any(|owner| matches!(owner.ty, Type::Slice(_))), ..Self::default() }
    }

    pub fn add(&mut self, function: &ItemFn, Callee { ty: callee, bound: given }: &Callee, is_generic: bool) {
        let (name, support) = (&function.sig.ident, names::support(Span::call_site()));
        self.checks.extend(check(function));
        let this = if is_generic { quote!(()) } else { quote!(Self::This) };
        // Only a method call has its arguments as one tuple, `A`.
        if !is_generic || !mentions(callee.clone(), &|name| name == "A") {
            let (sibling, (generics, bound, output)) =
                (names::path_sibling(name), result_of_item(function, is_generic && !self.is_slice));
            self.by_value.extend(quote! {
                fn #sibling #generics (self, _: &__Item, _: #support::Slot<()>) -> #support::Library<#callee, #this, #output> where #given #bound { loop {} }
            });
        }
        let Some(mut receiver) = function.sig.receiver().cloned() else { return };
        receiver.mutability = None;
        let (sibling, output) = (names::method_sibling(name), output(function).unwrap_or(quote!(())));
        // Only a generic function looks at its arguments, and rustc then has a tuple to take apart.
        let args = &argument_types(written_arguments(function))[1..];
        let looks = mentions(quote!(#callee #output), &|name| args.contains(name));
        let takes_reference =
            matches!(&function.sig.inputs.get(1), Some(FnArg::Typed(it)) if matches!(*it.ty, Type::Reference(_)));
        let (params, args, result) = match argument_parameter(function) {
            Some(name) if takes_reference => (quote!(#name: ?Sized), quote!((&#name,)), quote!(impl Sized)),
            Some(name) => (quote!(#name), quote!((#name,)), quote!(impl Sized)),
            None if function.sig.generics.lt_token.is_some() => (quote!(R), quote!(impl Sized), quote!(R)),
            None if looks => (quote!(#(#args,)* R), quote!((#(#args,)*)), quote!(R)),
            None => (quote!(A, R), quote!(A), quote!(R)),
        };
        // An impl finds what the argument refers to through `Deref`, and a `&` would need a lifetime there.
        let [callee, given] = [callee, given].map(|tokens| match argument_parameter(function) {
            Some(name) => replace(tokens.clone(), &|rest| {
                matches!(&rest[0], TokenTree::Ident(it) if it == "A1").then(|| (quote!(Box<#name>), 1))
            }),
            None => tokens.clone(),
        });
        let list = match receiver.kind {
            syn::ReceiverKind::Value => &mut self.by_value,
            syn::ReceiverKind::Reference(_, _, Some(_)) if !is_generic => &mut self.mutating,
            _ => &mut self.others,
        };
        list.extend(quote! {
            fn #sibling<#params>(#receiver, _: #args, _: &#result) -> #support::Library<#callee, #this, #output> where #given { loop {} }
        });
    }

    /// Compiles only if each type has all the methods. See `partial.rs`.
    fn check(&self, owners: &Owners) -> TokenStream {
        let (checks, types) = (&self.checks, owners.types.iter().map(|owner| &owner.ty));
        quote! {
            #[cfg(test)]
            #[allow(deprecated, unused_imports)]
            const _: () = {
                use glam::{FloatExt, Vec2Swizzles, Vec3Swizzles, Vec4Swizzles};
                macro_rules! has_all { ($ty:ty) => { #checks } }
                #(has_all!(#types);)*
            };
        }
    }

    pub fn traits(&self, owners: &Owners) -> TokenStream {
        let (Self { by_value, others, mutating, .. }, support) = (self, names::support(Span::call_site()));
        let is_generic = owners.types.iter().any(|owner| owner.generics.is_some());
        let impls = owners.types.iter().map(|owner @ Owner { from_trait, generics, ty }| {
            let this = (!is_generic).then(|| quote!(type This = #ty;));
            let implement = |name: TokenStream, on: TokenStream| quote!(impl #generics #name for #on { #this });
            let sized = (!self.is_slice).then(|| implement(quote!(ByValue), quote!(#ty)));
            let other = (!others.is_empty()).then(|| implement(quote!(Others), quote!(#ty)));
            // Lookup meets the wrapper first, which gives these the priority of inherent methods.
            let mut inherent = Vec::from_iter((!from_trait).then(|| implement(quote!(ByValue), quote!(#support::InShader<#ty>))));
            if !from_trait && !is_generic {
                inherent.extend(other.as_ref().map(|_| implement(quote!(Others), quote!(#support::InShader<&#ty>))));
            }
            // With a second impl, rustc leaves the first's bounds out of the error for a missing sibling, and uses our words.
            let traits = [Some(quote!(ByValue)), other.as_ref().map(|_| quote!(Others))].into_iter().flatten();
            let never = traits.filter(|_| owner.is_blanket());
            let mutates = (!mutating.is_empty()).then(|| implement(quote!(Mutating), quote!(#ty)));
            quote!(#sized #(#inherent)* #other #mutates #(impl<T> #never for T where #support::Slot<T>: #support::Impossible {})*)
        });
        // rustc looks through every trait in scope at each method call and field of a copy.
        let this = (!is_generic).then(|| quote! { type This; });
        let borrowing = [(quote!(Others), others), (quote!(Mutating), mutating)];
        let (names, methods): (Vec<_>, Vec<_>) =
            borrowing.into_iter().filter(|(_, methods)| !methods.is_empty()).unzip();
        let check = (!is_generic).then(|| self.check(owners));
        quote! {
            #check
            pub trait ByValue: Sized { #this #by_value }
            #(pub trait #names { #this #methods })*
            #(#impls)*
            pub mod methods { pub use super::{ByValue as _, #(#names as _),*}; }
        }
    }
}
