//! Calls by path or of a value, and the witnesses that find their callees.

use super::path::{last_ident, prefix};
use super::tables::{List, Maybe, NodeId, Packed};
use super::twin::{Lookup, with_twin};
use super::witness::FactId;
use super::{Dialect, Expect, Lowering, refuse};
use crate::by_name;
use crate::names::{self, is_capitalised};
use crate::seen::Seen;
use crate::std_traits::{self, Family};
use crate::tokens::{Ends, bare, bare_mut};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};
use syn::{Expr, ExprPath, PathArguments};

pub const RECURSION: &str = "a shader cannot recurse; use a loop, with an array as its stack if it needs one";

impl Lowering<'_> {
    pub(super) fn call(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Call(call) = expr else { unreachable!("dispatched by kind") };
        let path = match bare(&call.func) {
            Expr::Path(path) if self.variable(path).is_none() => path.clone(),
            _ => return self.value_call(expr, ends),
        };
        let name = last_ident(&path);
        crate::unsupported::check_call(call)?;
        let runs_on_host =
            if self.is_associated(&path) { name == "default" } else { name == "size_of" || name == "align_of" };
        if runs_on_host && call.args.is_empty() {
            return self.constant(expr, "");
        }
        if self.is_own_path(&path) {
            return refuse(&path, RECURSION);
        }
        // `u32::max(1, 2)` is one instruction, which takes its type from its operands.
        let is_instruction = !self.is_library()
            && (by_name::owner(name).is_some()
                || prefix(&path).is_some_and(|owner| names::SCALARS.iter().any(|scalar| owner == scalar)));
        let args = self.each(&mut call.args, |index| {
            if index == 0 && is_instruction { Expect::Unknown } else { expect_argument(name) }
        })?;
        let callee = if self.is_library() {
            self.library_callee(&path)
        } else if let Some((callee, result)) = self.seen_function(&path) {
            let node = self.packed(name.span(), Packed::Call(callee, &args));
            return Ok(self.typed(node, result));
        } else if name == "Self" {
            self.probe_type(expr, ends)
        } else if (is_capitalised(name) || self.declared.has_constructor(name)) && !self.is_associated(&path) {
            let may_coerce = args.iter().any(|&arg| self.seen(arg).uncoerced() == Seen::Nothing);
            self.capitalised_callee(expr, ends, &path, may_coerce)
        } else {
            self.named_callee(bare_mut(&mut call.func), &path)
        };
        Ok(self.packed(name.span(), Packed::Call(callee, &args)))
    }

    /// A call of a closure or other function value. Its parameters tell whether an argument goes through `Deref`.
    fn value_call(&mut self, expr: &mut Expr, ends: Ends) -> syn::Result<NodeId> {
        let Expr::Call(call) = expr else { unreachable!("the caller saw a call") };
        let (callee, evidence) = if self.is_library() || call.args.iter().all(super::closure::is_no_reference) {
            (self.expr(&mut call.func, Expect::Unknown)?, None)
        } else {
            let callee = self.operand(&mut call.func, Expect::Unknown)?;
            (callee.node, Some(self.evidence(&mut call.func, callee)))
        };
        let args = self.each(&mut call.args, |_| Expect::Unknown)?;
        let params = evidence.map(|evidence| {
            let ((fact, variable), function) = (self.witness.infer(), evidence.reference.clone());
            self.probe(expr, ends, &[evidence], None, |result| {
                quote_spanned!(ends.first=> { use __questions::*; #variable = __about((#function, &#result).0).__params(); })
            });
            fact
        });
        Ok(self.node(ends.first, format_args!("CallValue({callee}, &({}, {}))", List(&args), Maybe(params))))
    }

    /// A function that is named but not called.
    pub(super) fn function_item(&mut self, expr: &mut Expr, path: &ExprPath) -> FactId {
        if self.is_library() { self.library_callee(path) } else { self.named_callee(expr, path) }
    }

    /// Whether the path leads through a type or trait rather than a module.
    fn is_associated(&self, path: &ExprPath) -> bool {
        path.qself.is_some() || prefix(path).is_some_and(|prefix| self.declared.is_type(prefix))
    }

    fn is_own_path(&self, path: &ExprPath) -> bool {
        last_ident(path) == self.function
            && match self.dialect {
                Dialect::Free => path.path.segments.len() == 1 && !self.local_functions.contains(self.function),
                Dialect::Inherent => path.path.segments.len() == 2 && path.path.segments[0].ident == "Self",
                Dialect::Trait | Dialect::Library => false,
            }
    }

    fn library_callee(&mut self, path: &ExprPath) -> FactId {
        if is_capitalised(last_ident(path)) { self.library_type(path) } else { self.witness.write(quote!(#path)) }
    }

    /// Finds a function's graph through the hidden item that shares its name, or stands beside it.
    ///
    /// That item is given the function's type, from which it infers the generic arguments.
    fn named_callee(&mut self, callee: &mut Expr, path: &ExprPath) -> FactId {
        let is_associated = self.is_associated(path);
        let (ends, name) = (Ends::of(callee), last_ident(path));
        let (fact, variable) = self.witness.infer();
        if is_associated {
            self.fallbacks.add_function(name);
            self.fallbacks.std_functions.extend(std_trait_of(name).map(|_| name.clone()));
        }
        // Through `&mut` the item keeps its exact type, which a closure among the arguments needs for its signature.
        *callee = Expr::Verbatim(quote_spanned!(ends.first=> &mut #callee));
        self.probe(callee, ends, &[], None, |item| {
            if is_associated {
                let explicit = explicit_arguments(path, &with_last(path, names::explicit_sibling(name)))
                    .unwrap_or_else(|| quote!(__slot()));
                let link = call_sibling(path, quote_spanned!(name.span()=> &*#item, #explicit));
                return quote_spanned!(name.span()=> #variable = #link;);
            }
            let plain = path.path.segments.last().is_some_and(|last| last.arguments.is_none());
            let lookup = if plain && prefix(path).is_some() { Lookup::Module } else { Lookup::Import };
            let twin = match lookup {
                Lookup::Import => Ident::new("__twin", name.span()),
                Lookup::Module => name.clone(),
            };
            // Without a twin the first call fails, and rustc does not look at the others.
            let link = match explicit_arguments(path, &quote_spanned!(name.span()=> __generic.__explicit)) {
                Some(explicit) => quote_spanned! {name.span()=>
                    let __generic = #twin {}.__generic(&*#item);
                    #variable = __generic.__link(&*#item, #explicit, &());
                },
                None => quote_spanned!(name.span()=> #variable = #twin {}.__link(&*#item, __slot(), &());),
            };
            with_twin(path, &twin, lookup, link)
        });
        *callee = Expr::Verbatim(quote_spanned!(ends.first=> (*#callee)));
        fact
    }

    /// A tuple struct, an imported variant, or a function with a capital letter: rustc knows which.
    fn capitalised_callee(&mut self, expr: &mut Expr, ends: Ends, path: &ExprPath, may_coerce: bool) -> FactId {
        let span = last_ident(path).span();
        let (item, twin) = (self.witness.temporary(span), Ident::new("__twin", span));
        let Expr::Call(call) = expr else { unreachable!("the caller saw a call") };
        let func = &call.func;
        *call.func = Ends::of(func).around(quote_spanned!(span=> #item = &mut #func; #item));
        let callee = super::operand::Evidence { declaration: quote!(let #item;), reference: quote!(&#item) };
        let (fact, variable) = self.witness.infer();
        let name = path.path.get_ident();
        let is_beside_type =
            name.is_some_and(|name| self.declared.has_type(name) && !self.declared.has_constructor(name));
        let is_plain = ["Some", "Ok", "Err"].iter().any(|std| last_ident(path) == std)
            || name.is_some_and(|name| matches!(self.declared.sight.of_type_name(name), Seen::Record(_)));
        let receiver = match is_plain {
            true => quote_spanned!(span=> __owner),
            false => quote_spanned!(span=> { use __questions::*; __about(&__owner).__shielded() }),
        };
        let probe = |result: &Ident| {
            // Whether an `Option` holds a closure must be known before its method is looked up.
            let owner = if last_ident(path) == "Some" { quote!(__peek(&#result)) } else { quote!(__any()) };
            // No twin can share a name with a struct, as a variant that holds one often does.
            if is_beside_type {
                return quote_spanned!(span=> #variable = __peek(&#result).__link(&*#item, __slot(), &#result););
            }
            let link = quote_spanned! {span=>
                let __owner = #owner;
                if let #twin { .. } = __owner {}
                #variable = #receiver.__link(&*#item, __slot(), &#result);
            };
            with_twin(path, &twin, Lookup::Import, link)
        };
        self.keeping_expectation(expr, ends, may_coerce, |this, expr| this.probe(expr, ends, &[callee], None, probe));
        fact
    }
}

/// A function's parameters give literals their types, but the operands of a built-in operator have none declared.
pub fn expect_argument(function: &Ident) -> Expect {
    // The result of `scan` does not show the type of its state.
    if function == "scan" || by_name::owner(function).is_some_and(by_name::needs_import) {
        Expect::Unknown
    } else {
        Expect::Literal
    }
}

/// Every type has these, and so would the wrapper through which the library's siblings are found.
pub fn is_conversion(function: &Ident) -> bool {
    by_name::owner(function).is_some_and(|known| known.family == Family::Convert)
}

/// The name of the trait of std that has a function of this name.
fn std_trait_of(function: &Ident) -> Option<&'static str> {
    if function == "default" { Some("Default") } else { by_name::owner(function).map(|known| known.name) }
}

/// Calls the sibling of the associated function at `path`.
fn call_sibling(path: &ExprPath, arguments: TokenStream) -> TokenStream {
    let name = last_ident(path);
    let (sibling, span) = (names::path_sibling(name), name.span());
    // An `Extend` is more likely the user's own.
    let std_trait = std_trait_of(name).filter(|_| name != "extend");
    if std_trait.is_some_and(|std_trait| prefix(path).is_some_and(|prefix| prefix == std_trait)) {
        return quote_spanned!(span=> __by_name::#name::Path::#sibling(__any(), #arguments));
    }
    if let Some(owner) = prefix(path).filter(|owner| std_traits::is_for_iterators(owner)) {
        return quote_spanned!(span=> __iterator_traits::#owner::#sibling(__any(), #arguments));
    }
    let is_built_in = path.qself.is_none() && prefix(path).is_some_and(names::is_built_in_type);
    let is_slice = path.qself.as_ref().is_some_and(|own| own.position == 0 && matches!(*own.ty, syn::Type::Slice(_)));
    if (is_built_in && !is_conversion(name)) || is_slice {
        // `f32::sqrt` comes before a `sqrt` of the user's traits. The library's sibling does so only as a method.
        let owner = with_last(path, Ident::new("__in_shader", span));
        return quote_spanned!(span=> #owner().#sibling(#arguments));
    }
    let sibling = with_last(path, sibling);
    // Nothing can hide it, and in the fact the function's type would repeat an error in its bounds.
    let unchecked = is_built_in.then(|| quote_spanned!(span=> .__callee()));
    quote_spanned!(span=> #sibling(__any(), #arguments) #unchecked)
}

/// `path` with another last segment, and without that segment's generic arguments.
pub fn with_last(path: &ExprPath, name: Ident) -> TokenStream {
    let mut path = path.clone();
    *path.path.segments.last_mut().expect("a path has a segment") = name.into();
    path.into_token_stream()
}

/// Hands the turbofish of `path`, if it has one, to `carrier`.
fn explicit_arguments(path: &ExprPath, carrier: &TokenStream) -> Option<TokenStream> {
    match &path.path.segments.last().expect("a path has a segment").arguments {
        PathArguments::AngleBracketed(arguments) if !names::is_library_function(last_ident(path)) => {
            Some(quote!(#carrier #arguments()))
        }
        _ => None,
    }
}
