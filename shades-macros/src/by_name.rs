//! Calls of std's traits by name: `a.add(b)`, `Ord::max(a, b)`, `a.clone()`.
//!
//! Each method has a module in `witness::by_name`, with blanket traits that hold its siblings.

use crate::names;
use crate::std_traits::{self, Family, StdTrait};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

/// The trait of std that has a method of this name. The library has the iterators' own.
pub fn owner(method: &Ident) -> Option<StdTrait> {
    let method = method.to_string();
    std_traits::ALL
        .iter()
        .find(|known| !matches!(known.family, Family::Iterate | Family::Total) && known.methods.contains(&&*method))
        .copied()
}

/// Whether a method call sees the trait only if the user has imported it.
pub fn needs_import(std_trait: StdTrait) -> bool {
    !matches!(
        std_trait.family,
        Family::Compare | Family::Ord | Family::Clone | Family::Convert | Family::View | Family::Collect
    )
}

/// An expression for the callee of `method`, whose trait may or may not be in scope.
///
/// `link` looks the sibling up on the receiver that it is given. That is done with and without the
/// trait's, and a call of `method` itself on `Gate` decides which of the two gets the real receiver.
pub fn gated(
    method: &Ident,
    std_trait: StdTrait,
    receiver: &TokenStream,
    link: impl Fn(TokenStream) -> TokenStream,
) -> TokenStream {
    let span = method.span();
    let [without, with] = ["__unless", "__if"]
        .map(|gate| Ident::new(gate, span))
        .map(|gate| link(quote_spanned!(span=> __gate.#gate(#receiver))));
    let argument = std_trait.has_operand().then(|| quote!(()));
    quote_spanned! {span=> {
        let __gate = __by_name::Gate.#method(#argument);
        __gate.__pick(#without, { use __by_name::#method::Method as _; #with })
    }}
}

/// The modules, and what [`gated`] needs for each method.
pub fn modules() -> TokenStream {
    let each = |std_trait: &'static StdTrait| {
        std_trait.methods.iter().map(|method| module(*std_trait, &format_ident!("{method}")))
    };
    let modules = std_traits::ALL
        .iter()
        .filter(|known| !matches!(known.family, Family::Iterate | Family::Total | Family::Convert | Family::Collect))
        .flat_map(each);
    let names: Vec<_> =
        std_traits::ALL.iter().flat_map(|known| known.methods).map(|name| format_ident!("{name}")).collect();
    let markers = names.iter().map(names::inherent_marker);
    quote! {
        #(#modules)*

        /// See `probe_module`.
        #[allow(non_upper_case_globals)]
        pub trait Absent { #(const #names: Slot<Self> = super::slot(); const #markers: u8 = 0;)* }
        impl<T: ?Sized> Absent for T {}
    }
}

fn module(std_trait: StdTrait, method: &Ident) -> TokenStream {
    let (home, name) = (std_trait.module(Span::call_site()), format_ident!("{}", std_trait.name));
    let (borrow, args) = match std_trait.family {
        Family::Binary => (quote!(), quote!(B,)),
        Family::Assign => (quote!(&mut), quote!(B,)),
        Family::Index | Family::Deref => (
            if std_trait.name.ends_with("Mut") { quote!(&mut) } else { quote!(&) },
            if std_trait.has_operand() { quote!(B,) } else { quote!() },
        ),
        Family::View => (if std_trait.name == "AsMut" { quote!(&mut) } else { quote!(&) }, quote!()),
        Family::Compare => (quote!(&), quote!(&B,)),
        Family::Ord if method == "cmp" => (quote!(&), quote!(&Self,)),
        Family::Ord if method == "clamp" => (quote!(), quote!(Self, Self)),
        Family::Ord => (quote!(), quote!(Self,)),
        Family::Clone if method == "clone" => (quote!(&), quote!()),
        Family::Clone => (quote!(&mut), quote!(&Self,)),
        _ => (quote!(), quote!()),
    };
    let question = match std_trait.family {
        Family::Ord if method == "cmp" => quote!(ShaderOperator<op::Ord, Self>),
        Family::Ord => quote!(ShaderOperator<op::Limits, Self>),
        _ if std_trait.name.starts_with("Rem") => quote!(ShaderRemainder<op::#name, B>),
        _ if std_trait.has_operand() => quote!(ShaderOperator<op::#name, B>),
        _ => quote!(ShaderOperator<op::#name, ()>),
    };
    let operand = (std_trait.has_operand() && std_trait.family != Family::Ord).then(|| quote!(B));
    let declared =
        if matches!(std_trait.family, Family::Compare | Family::View) { quote!(B: ?Sized) } else { quote!(#operand) };
    // Whether a closure is cloned shows only after the whole body.
    let (bound, found) = match std_trait.family {
        Family::Clone => (quote!(Self: Sized), quote!(ImplOf<op::ListedClone, Self, Self>)),
        _ => (quote!(Self: #question), quote!(<Self as #question>::Answer)),
    };
    let (sized, callee) = (borrow.is_empty().then(|| quote!(+ Sized)), quote!(callee::#method<#found, Self>));
    let (by_receiver, by_path) = (names::method_sibling(method), names::path_sibling(method));
    // A reference in the result lives as long as the one in the arguments.
    let (generic, result) = match std_trait.family {
        Family::View => (quote!(), quote!(#borrow B)),
        Family::Index | Family::Deref => (quote!(R: ?Sized), quote!(#borrow R)),
        _ => (quote!(R), quote!(R)),
    };
    let gate = needs_import(std_trait).then(|| {
        let argument = operand.as_ref().map(|_| quote!(_: ()));
        let (output, operand) =
            (std_trait.result().map(|name| format_ident!("{name}")).into_iter(), operand.as_ref().map(|_| quote!(())));
        let result = if std_trait.family == Family::Assign { quote!(()) } else { quote!(#borrow Hidden) };
        quote! {
            impl #home::#name<#operand> for Gate {
                #(type #output = Hidden;)*
                fn #method(#borrow self, #argument) -> #result { any() }
            }
            impl Hidden { pub fn #method(&self, #argument) -> OutOfScope { any() } }
            impl Skipped { pub fn #by_receiver<A, R>(self, _: A, _: &R) {} }
        }
    });
    let answer = match std_trait.family {
        Family::Clone if method == "clone" => quote!(Cloning<Self>),
        _ => quote!(#callee where #bound #sized),
    };
    quote! {
        pub mod #method {
            use super::*;

            pub trait Method<#declared> {
                fn #by_receiver<#generic>(#borrow self, _: (#args), _: &#result) -> #answer { any() }
            }
            impl<T: #home::#name<#operand> + ?Sized, #declared> Method<#operand> for T {}
            impl<T: ?Sized, #declared> Method<#operand> for T where Slot<T>: Impossible {}

            pub trait Path<#declared>: Sized {
                fn #by_path<F, #generic>(self, _: &F, _: Slot<()>) -> Named<#callee, OfTrait, F>
                where #bound, F: Fn(#borrow Self, #args) -> #result { any() }
            }
            impl<T: #home::#name<#operand>, #declared> Path<#operand> for T {}

            #gate
        }
    }
}
