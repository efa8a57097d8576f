//! A function's signature, in the forms that its hidden companions need.

use super::{Errors, generics, outlives};
use crate::body::{self, Described, Dialect, Opaque, Output, SELF, Source, SourceParam};
use crate::declared::Declared;
use crate::seen::common::Common;
use crate::tokens::{bare_type, mentions, refuse_conditions, replace, type_ident};
use crate::visit_mut::{self, VisitMut};
use crate::{editor, names, recovery, unsupported};
use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Block, FnArg, Generics, Receiver, ReceiverKind, ReturnType, Type, TypeParam, WherePredicate, parse_quote};

/// SPIR-V guarantees no more.
const MAX_PARAMS: usize = 255;

pub struct Signature<'a> {
    pub original: &'a syn::Signature,
    /// The user's generics with a shader's bounds, and a name for each `impl Trait` parameter.
    pub generics: Generics,
    /// The type of each parameter under those names, `self` included.
    pub types: Vec<Type>,
}

/// What a function belongs to.
pub struct Owner<'a> {
    pub dialect: Dialect,
    /// Goes before the function's name in the output.
    pub prefix: String,
    /// With a shader's bounds.
    pub generics: &'a Generics,
    pub this: This,
    pub declared: &'a Declared,
}

/// What `Self` is.
#[derive(Clone, Copy)]
pub enum This {
    /// A shader type that follows from the generics, if there is a `Self`.
    ///
    /// If it is none after all, every method says so at this one place, and rustc prints that once.
    Determined(Span),
    /// Any shader type, as in a trait's default methods.
    Any,
    /// An iterator or closure, which the linker takes from the arguments.
    Transient,
}

impl This {
    pub fn of(block: &syn::ItemImpl, declared: &Declared) -> Self {
        match declared.is_on_transient(block) {
            true => Self::Transient,
            false => Self::Determined(syn::spanned::Spanned::span(&block.self_ty)),
        }
    }
}

impl<'a> Signature<'a> {
    pub fn new(original: &'a syn::Signature) -> Self {
        let (generics, types) = Self::named(original);
        Self { original, generics: generics::for_shader(&generics), types }
    }

    /// The user's generics with a name for each `impl Trait` parameter, and the parameters' types under those names.
    pub fn named(original: &syn::Signature) -> (Generics, Vec<Type>) {
        let mut namer = NameImpls(Vec::new());
        let types = original.inputs.iter().map(|input| {
            let mut ty = match input {
                FnArg::Receiver(receiver) => receiver_type(receiver),
                FnArg::Typed(typed) => (*typed.ty).clone(),
            };
            namer.visit_type_mut(&mut ty);
            ty
        });
        let types = types.collect();
        let mut generics = original.generics.clone();
        generics.params.extend(namer.0.into_iter().map(syn::GenericParam::Type));
        (generics, types)
    }

    fn returned(&self) -> Option<&Type> {
        if let ReturnType::Type(_, ty) = &self.original.output { Some(ty) } else { None }
    }

    fn borrows_self(&self) -> bool {
        self.original.receiver().is_some() && matches!(self.types[0], Type::Reference(_))
    }

    /// Whether `output` may be a path that leaves out the lifetime of `self` beside another, and no generic depends on it.
    fn may_hide_lifetime(&self, output: &TokenStream, outer: &Generics) -> bool {
        let is_trait = generics::arguments(outer).iter().any(|name| name == "__Self");
        let open = || {
            generics::arguments(&if is_trait { generics::joined(outer, &self.generics) } else { self.generics.clone() })
        };
        self.borrows_self()
            && self.types[1..].iter().any(outlives::elides)
            && !mentions(output.clone(), &|name| open().contains(name))
    }

    /// The return type, unless it is an `impl Trait`.
    pub fn output(&self) -> Option<TokenStream> {
        match &self.original.output {
            ReturnType::Default => Some(quote!(())),
            ReturnType::Type(_, ty) => (!body::is_opaque(ty)).then(|| ty.to_token_stream()),
        }
    }

    pub fn check_types(&self, declared: &Declared) -> syn::Result<()> {
        self.types.iter().try_for_each(|ty| unsupported::check_type(ty, declared))?;
        self.returned().map_or(Ok(()), |ty| unsupported::check_returned(ty, declared))
    }

    /// An expression for the graph. After an error it is a stand-in, so that callers still compile.
    pub fn graph(&self, owner: &Owner, block: &Block, errors: &mut Errors) -> TokenStream {
        match self.try_graph(owner, block) {
            Ok(graph) if !editor::is_host() => return graph,
            // rustc evaluates this only if it has found nothing to report itself.
            Err(error) if recovery::is_left_to_rustc(&error) && !editor::is_host() => {
                return quote_spanned!(self.original.ident.span()=> const {
                    ::core::panic!("`#[shader]` cannot read this function, although rustc can; write its rarer syntax in another way")
                });
            }
            Err(error) if !recovery::is_left_to_rustc(&error) => errors.push(error),
            _ => {}
        }
        quote!(loop {})
    }

    fn try_graph(&self, owner: &Owner, block: &Block) -> syn::Result<TokenStream> {
        let syn::Signature { ident, inputs, output: written, .. } = self.original;
        if let Some(keyword) = self.original.asyncness {
            return Err(syn::Error::new(keyword.span, "a shader cannot be asynchronous"));
        }
        if self.types.len() > MAX_PARAMS {
            return Err(syn::Error::new(ident.span(), format!("a shader function can have {MAX_PARAMS} parameters")));
        }
        let all = generics::joined(owner.generics, &self.generics);
        let mut transient = generics::transient(&all);
        transient.extend(matches!(owner.this, This::Transient).then(|| format_ident!("Self")));
        let mut declared = owner.declared.under(&all);
        self.check_types(&declared)?;
        let bounds = generics::bounds(&all).flat_map(|(_, bounds)| bounds).filter_map(generics::last_segment);
        declared.sight = declared.sight.in_item(&self.generics, None);
        let sight = declared.sight.clone();
        let common = |ty: &Type| sight.certain_type(ty).map(|basic| Described::Common(Common::Basic(basic)));
        let described = |ty: TokenStream| {
            (transient.is_empty() || !mentions(ty.clone(), &|name| transient.contains(name))).then(|| {
                Described::Other(match owner.this {
                    This::Determined(span) if owner.dialect != Dialect::Free && ty.to_string() == "Self" => {
                        body::describe(&Ident::new("Self", span))
                    }
                    _ => body::describe(&erase_lifetimes(&all, ty)),
                })
            })
        };
        let has_lifetimes = all.lifetimes().next().is_some();
        let params = self.original.inputs.iter().zip(&self.types).map(|(input, ty)| {
            let (pattern, passing, referent) = parameter(input, ty)?;
            Ok(SourceParam {
                pattern,
                ty: if has_lifetimes { syn::parse2(erase_lifetimes(&all, ty.to_token_stream()))? } else { ty.clone() },
                passing,
                described: common(referent).or_else(|| described(referent.to_token_stream())).or_else(|| {
                    let support = names::support(Span::call_site());
                    let named = match (passing, referent) {
                        ("Receiver", _) => quote!(Self),
                        // `I::Item` may be a number, which a literal must learn.
                        ("Plain", Type::Path(path)) if type_ident(referent).is_none() => {
                            erase_lifetimes(&all, quote!(#path))
                        }
                        // An argument may reach it through `Deref`.
                        ("Shared" | "Mutable", _) if type_ident(referent).is_none() => {
                            erase_lifetimes(&all, quote!(#referent))
                        }
                        _ => return None,
                    };
                    Some(Described::Other(quote!(const { &#support::by_its_name::<#named>() })))
                }),
            })
        });
        let mut arguments = generics::identities(&all);
        arguments.extend(matches!(owner.this, This::Any).then(|| quote!(<Self as __Value>::ShaderId)));
        let has_twin = owner.dialect == Dialect::Free && generics::arguments(&all).is_empty();
        let identity = (!has_twin).then(|| quote!({ struct __Identity; __id::<(__Identity, #(#arguments,)*)>() }));
        let returned = self.returned().map(bare_type);
        let described_output = match returned {
            Some(Type::Never(_)) => described(quote!(())),
            _ => returned.and_then(common).or_else(|| self.output().and_then(described)),
        };
        let output = match self.output() {
            Some(written) => Output::Written(erase_lifetimes(&all, written)),
            None => {
                let returned = syn::parse2(erase_lifetimes(&all, quote!(#returned)))?;
                Output::Opaque(Opaque::new(&returned, &generics::arguments(&all), &declared))
            }
        };
        self.types.iter().chain(self.returned()).for_each(|ty| declared.add_type(ty));
        body::graph(Source {
            declared,
            dialect: owner.dialect,
            ident,
            name: format!("{}{}", owner.prefix, syn::ext::IdentExt::unraw(ident)),
            params: params.collect::<syn::Result<_>>()?,
            output,
            described_output,
            block,
            identity,
            // The identity leaves those parameters out, so that one instance could not be told from another.
            inline: !transient.is_empty(),
            is_generic: all.type_params().next().is_some()
                || all.where_clause.iter().any(|clause| !clause.predicates.is_empty())
                || !matches!(owner.this, This::Determined(_)),
            transient: &transient,
            unnamed: &self.unnamed_code(block),
            may_be_unsafe: matches!(self.original.safety, syn::Safety::Unsafe(_))
                || mentions(block.to_token_stream(), &|it| it == "unsafe"),
            mentions_pointers: owner.declared.has_closure_traits()
                && mentions(quote!(#inputs #written #block), &|it| it == "fn"),
            bounds: &bounds.map(|last| last.ident.clone()).collect::<Vec<_>>(),
            may_copy_callee: generics::may_be_copied_by_calls(&all) || owner.declared.may_get_fn_once(block),
            forwards_arguments: false,
        })
    }

    /// See [`Source::unnamed`]. A call of an `FnOnce + Copy` is of a copy, which a pointer's type would not show.
    fn unnamed_code(&self, block: &Block) -> Vec<Ident> {
        let (mut names, output) = (generics::transient(&self.generics), &self.original.output);
        let is_copied = generics::may_be_copied_by_calls(&self.generics);
        names.retain(|name| !is_copied && !mentions(quote!(#output #block), &|it| it == name));
        names
    }

    /// The type that carries a turbofish from a call to the function that links it.
    pub fn explicit_type(&self) -> TokenStream {
        let support = names::support(Span::call_site());
        let markers = generics::markers(&self.original.generics, |name| Some(quote!(#support::Slot<#name>)));
        quote!(#support::Slot<(#(#markers,)*)>)
    }

    /// A function that takes the user's turbofish, if there can be one. `receiver` is its only parameter.
    pub fn explicit_function(
        &self,
        visibility: &impl ToTokens,
        name: &Ident,
        receiver: &TokenStream,
        bound: &TokenStream,
    ) -> Option<TokenStream> {
        let (hidden, ty, support) = (names::hidden(), self.explicit_type(), names::support(name.span()));
        let params = unbounded(&self.original.generics);
        (!params.is_empty()).then(
            || quote!(#hidden #visibility fn #name<#(#params),*>(#receiver) -> #ty where #bound { #support::slot() }),
        )
    }

    /// What its types imply about its own generics and the `outer` ones.
    pub fn implied(&self, outer: &Generics) -> Vec<WherePredicate> {
        outlives::implied(self.types.iter().chain(self.returned()), &generics::joined(outer, &self.generics))
    }

    /// The generics of a function that is given this one as an `__Item`, from whose `Fn` bound it infers the rest.
    ///
    /// An `unsafe fn` is no `Fn`. It shows them as it turns into a pointer, whose type is returned too.
    pub fn with_item(&self, outer: &Generics) -> (Generics, Option<TokenStream>) {
        let (mut generics, mut types) = (self.generics.clone(), self.types.clone());
        let mut result = self.returned().cloned().unwrap_or_else(|| parse_quote!(()));
        let output = match (self.output(), self.returned()) {
            // `Fn(..)` has no rule that gives the result the lifetime of `self`, unless no other is left out.
            (Some(_), Some(returned)) if self.borrows_self() && self.types.len() > 1 && outlives::elides(returned) => {
                let mut ends = [types[0].clone(), returned.clone()];
                generics.params.insert(0, outlives::name_elided(&mut ends));
                [types[0], result] = ends;
                result.to_token_stream()
            }
            // Stable Rust has no `Fn() -> !`.
            (Some(output), _) if output.to_string() != "!" && !self.may_hide_lifetime(&output, outer) => output,
            _ => {
                // The result differs with the lifetimes of the arguments, so one type can stand for it only if they are fixed.
                generics.params.insert(0, outlives::name_elided(&mut types));
                generics.params.push(parse_quote!(__Returned));
                quote!(__Returned)
            }
        };
        let implied = outlives::implied(types.iter().chain([&result]), &generics::joined(outer, &generics));
        let mut generics = outlives::with(&generics, &implied);
        generics.params.push(parse_quote!(__Item));
        let call = quote!((#(#types),*) -> #output);
        if let syn::Safety::Unsafe(_) = self.original.safety {
            return (generics, Some(quote!(unsafe fn #call)));
        }
        generics.make_where_clause().predicates.push(parse_quote!(__Item: ::core::ops::Fn #call));
        (generics, None)
    }
}

/// Away from the parameters, nothing implies that `T` outlives `'a` in `&'a T`.
fn erase_lifetimes(generics: &Generics, ty: TokenStream) -> TokenStream {
    let is_own = |name: &Ident| generics.lifetimes().any(|param| param.lifetime.ident == *name);
    if generics.lifetimes().next().is_none() {
        return ty;
    }
    replace(ty, &|rest| match rest {
        [TokenTree::Punct(tick), TokenTree::Ident(name), ..] if tick.as_char() == '\'' && is_own(name) => {
            Some((syn::Lifetime::new("'_", name.span()).into_token_stream(), 2))
        }
        _ => None,
    })
}

/// The type and const parameters, with nothing asked of them.
pub fn unbounded(generics: &Generics) -> Vec<TokenStream> {
    let param = |param: &syn::GenericParam| match param {
        syn::GenericParam::Type(TypeParam { ident, .. }) => Some(quote!(#ident: ?::core::marker::Sized)),
        syn::GenericParam::Const(syn::ConstParam { ident, ty, .. }) => Some(quote!(const #ident: #ty)),
        syn::GenericParam::Lifetime(_) => None,
    };
    generics.params.iter().filter_map(param).collect()
}

/// A parameter's pattern, its variant of `Passing`, and its type behind the reference if it is one.
pub fn parameter<'t>(input: &FnArg, ty: &'t Type) -> syn::Result<(syn::Pat, &'static str, &'t Type)> {
    let (pattern, by_value) = match input {
        FnArg::Typed(typed) => {
            refuse_conditions(&typed.attrs)?;
            ((*typed.pat).clone(), "Plain")
        }
        FnArg::Receiver(receiver) => {
            let (mutability, name) = (receiver.mutability, Ident::new(SELF, receiver.self_token.span));
            (parse_quote!(#mutability #name), "Receiver")
        }
    };
    Ok(match bare_type(ty) {
        Type::Reference(reference) if reference.mutability.is_some() => (pattern, "Mutable", &*reference.elem),
        Type::Reference(reference) => (pattern, "Shared", &*reference.elem),
        _ => (pattern, by_value, ty),
    })
}

pub fn receiver_type(receiver: &Receiver) -> Type {
    let own = Ident::new("Self", receiver.self_token.span);
    match &receiver.kind {
        ReceiverKind::Reference(and, lifetime, mutability) => parse_quote!(#and #lifetime #mutability #own),
        ReceiverKind::Typed(_, ty) => (**ty).clone(),
        _ => parse_quote!(#own),
    }
}

/// Turns each `impl Trait` into a type parameter.
struct NameImpls(Vec<TypeParam>);

impl VisitMut for NameImpls {
    fn visit_type_mut(&mut self, ty: &mut Type) {
        visit_mut::visit_type_mut(self, ty);
        if let Type::ImplTrait(anonymous) = ty {
            let (name, bounds) = (format_ident!("__Impl{}", self.0.len()), &anonymous.bounds);
            self.0.push(parse_quote!(#name: #bounds));
            *ty = parse_quote!(#name);
        }
    }
}
