//! Calls by path or of a value, and the witnesses that find their callees.

use super::path::{last_ident, prefix};
use super::spelling::may_be_coerced;
use super::tables::{List, Maybe, NodeId, Packed};
use super::twin::{Lookup, with_twin};
use super::witness::{FactId, stand_in};
use super::{Dialect, Expect, Lowering, refuse};
use crate::by_name;
use crate::declared::{Route, TwinKey};
use crate::names::{self, is_capitalised};
use crate::seen::Seen;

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
            Expr::Path(path) if self.variable(path).is_none() && !self.declared.seems_code_constant(path) => {
                path.clone()
            }
            _ => return self.value_call(expr, ends),
        };
        let name = last_ident(&path);
        crate::unsupported::check_call(call)?;
        if let Some(why) = self.declared.lacking(&path.path).filter(|_| path.qself.is_none()) {
            return refuse(&path, why);
        }
        // The copy does not call it in place, so rustc would report the name a second time in other words.
        if self.is_unresolved(&path) {
            return Err(crate::recovery::left_to_rustc());
        }
        let runs_on_host =
            if self.is_associated(&path) { name == "default" } else { name == "size_of" || name == "align_of" };
        if runs_on_host && call.args.is_empty() {
            let node = self.constant(expr, "");
            if name == "default" && path.path.segments.len() > 1 {
                self.probe_made(expr, ends, &path.path);
            }
            return node;
        }
        if self.is_own_path(&path) {
            return refuse(&path, RECURSION);
        }
        // `u32::max(1, 2)` is one instruction, which takes its type from its operands.
        let is_instruction = !self.is_library()
            && (by_name::owner(name).is_some()
                || prefix(&path).is_some_and(|owner| names::SCALARS.iter().any(|scalar| owner == scalar)));
        // As in a struct expression, a constructor's field may have no type to pass on.
        let may_lack_types = !self.is_library()
            && is_capitalised(name)
            && !names::may_be_in_prelude(name)
            && !self.declared.seems_without_generics(&path.path);
        let floats: Option<Vec<_>> = may_lack_types.then(|| call.args.iter().map(super::literal::is_float).collect());
        let coerced: Vec<_> = call
            .args
            .iter()
            .map(|it| !self.is_library() && may_be_coerced(name, it, turbofish(&path).is_some()))
            .collect();
        self.mark_arguments(&path, &mut call.args);
        let args = self.each(&mut call.args, |index| match &floats {
            _ if index == 0 && is_instruction => Expect::Unknown,
            _ if coerced[index] => Expect::Hidden,
            Some(floats) if !floats[index] => Expect::Hidden,
            _ => expect_argument(name),
        })?;
        let callee = if self.is_library() {
            self.library_callee(&path)
        } else if let Some((callee, result)) = self.seen_function(&path) {
            let node = self.packed(name.span(), Packed::Call(callee, &args));
            return Ok(self.typed(node, result));
        } else if name == "Self" {
            self.probe_made(expr, ends, &path.path);
            self.probe_type(expr, ends)
        } else if is_std_variant(&path)
            || ((is_capitalised(name) || self.declared.seems_constructor(&path.path))
                && !self.is_associated(&path)
                && self.twin_key(&path).is_none())
        {
            let may_coerce = args.iter().any(|&arg| self.seen(arg).uncoerced() == Seen::Nothing);
            self.capitalised_callee(expr, ends, &path, may_coerce)
        } else {
            if path.path.is_ident(name) && !names::is_library_function(name) {
                self.declared.check_function_name(name)?;
            }
            self.named_callee(bare_mut(&mut call.func), &path)
        };
        Ok(self.packed(name.span(), Packed::Call(callee, &args)))
    }

    /// A call of a closure or other function value. Its parameters tell whether an argument goes through `Deref`.
    fn value_call(&mut self, expr: &mut Expr, ends: Ends) -> syn::Result<NodeId> {
        let Expr::Call(call) = expr else { unreachable!("the caller saw a call") };
        let asks_params = !self.is_library() && !call.args.iter().all(super::closure::is_no_reference);
        // rustc does not know yet which traits a closure of this body has.
        let asks_kind = self.may_copy_callee && !self.is_closure(&call.func);
        let (callee, evidence) = if asks_params || asks_kind {
            let callee = self.operand(&mut call.func, Expect::Unknown)?;
            (callee.node, Some(self.evidence(&mut call.func, callee)))
        } else {
            (self.expr(&mut call.func, Expect::Unknown)?, None)
        };
        let args = self.each(&mut call.args, |_| Expect::Unknown)?;
        let facts = [asks_params, asks_kind].map(|asks| asks.then(|| self.witness.infer()));
        if let Some(evidence) = evidence {
            let (function, span) = (evidence.reference.clone(), ends.first);
            let [params, kind] = facts.each_ref().map(|fact| fact.iter().map(|(_, variable)| variable));
            self.probe(expr, ends, &[evidence], None, |result| {
                let subject = quote_spanned!(span=> __about((#function, &#result).0));
                quote_spanned!(span=> { use __questions::*; #(#params = #subject.__params();)* #(#kind = #subject.__is_in_place();)* })
            });
        }
        let [params, kind] = facts.map(|fact| Maybe(fact.map(|(id, _)| id)));
        Ok(self.node(ends.first, format_args!("CallValue({callee}, &({}, {params}, {kind}))", List(&args))))
    }

    /// A function that is named but not called.
    pub(super) fn function_item(&mut self, expr: &mut Expr, path: &ExprPath) -> FactId {
        if self.is_library() { self.library_callee(path) } else { self.named_callee(expr, path) }
    }

    /// Whether the path leads through a type or trait rather than a module.
    pub(super) fn is_associated(&self, path: &ExprPath) -> bool {
        path.qself.is_some() || self.declared.seems_associated(&path.path)
    }

    /// Whether `path` is certain to name nothing.
    fn is_unresolved(&self, path: &ExprPath) -> bool {
        let first = &path.path.segments[0].ident;
        let is_suspect = match path.path.segments.len() {
            1 => first != "Self" && !names::may_be_in_prelude(first),
            _ => {
                ["array", "cmp", "iter", "mem", "slice"].iter().any(|module| first == module) && !names::is_crate(first)
            }
        };
        is_suspect
            && path.qself.is_none()
            && path.path.leading_colon.is_none()
            && self.declared.sight.is_undeclared(first)
    }

    fn is_own_path(&self, path: &ExprPath) -> bool {
        last_ident(path) == self.function
            && match self.dialect {
                Dialect::Free => {
                    path.path.segments.len() == 1
                        && !self.local_functions.contains(self.function)
                        && !self.declared.may_import(self.function)
                }
                Dialect::Inherent => path.path.segments.len() == 2 && path.path.segments[0].ident == "Self",
                Dialect::Trait | Dialect::Library => false,
            }
    }

    /// A function of the body hides the module's.
    pub(super) fn twin_key(&self, path: &ExprPath) -> Option<TwinKey> {
        self.declared
            .twin_key(&path.path)
            .filter(|_| !self.local_functions.iter().any(|local| path.path.is_ident(local)))
    }

    fn library_callee(&mut self, path: &ExprPath) -> FactId {
        if is_capitalised(last_ident(path)) { self.library_type(path) } else { self.witness.write(quote!(#path)) }
    }

    /// Finds a function's graph through the hidden item that shares its name, or stands beside it.
    ///
    /// That item is given the function's type, from which it infers the generic arguments.
    fn named_callee(&mut self, callee: &mut Expr, path: &ExprPath) -> FactId {
        let (is_associated, path) = (self.is_associated(path), &self.for_sibling(path));
        let (ends, name) = (Ends::of(callee), last_ident(path));
        let (fact, variable) = self.witness.infer_callee(name);
        let (owner, may_be_unsafe) = (is_associated.then(|| self.owner_of(path)), self.may_be_unsafe);
        let (route, key) = (self.declared.route_to(&path.path), self.twin_key(path));
        // Through `&mut` the item keeps its exact type, which a closure among the arguments needs for its signature.
        *callee = Expr::Verbatim(quote_spanned!(ends.first=> &mut #callee));
        self.probe_callee(callee, ends, &[], None, &variable, |item| {
            if let Some(owner) = owner {
                let link = owner.call_sibling(path, item);
                return match may_be_unsafe && owner.may_be_users() {
                    true => {
                        quote_spanned!(name.span()=> { use __questions::*; #variable = (#link).__of_item(*#item); })
                    }
                    false => quote_spanned!(name.span()=> #variable = #link;),
                };
            }
            let plain = path.path.segments.last().is_some_and(|last| last.arguments.is_none());
            let lookup = if plain && prefix(path).is_some() { Lookup::Module } else { Lookup::Import };
            let twin = match lookup {
                Lookup::Import => Ident::new("__twin", name.span()),
                Lookup::Module => name.clone(),
            };
            let found = key.map_or_else(
                || quote_spanned!(name.span()=> #twin {}),
                |TwinKey { hash, .. }| quote_spanned!(name.span()=> __keyed::<#hash, _>()),
            );
            // Without a twin the first call fails, and rustc does not look at the others.
            // The library goes by the call's types.
            let link = match turbofish(path).filter(|_| !route.may_be_lent) {
                Some(explicit) => quote_spanned! {name.span()=>
                    let __generic = #found.__generic(&*#item);
                    #variable = __generic.__link(&*#item, __generic.__explicit #explicit(), *#item);
                },
                None => quote_spanned!(name.span()=> #variable = #found.__link(&*#item, __slot(), *#item);),
            };
            if key.is_some() { link } else { with_twin(path, &twin, lookup, &route, link) }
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
        let name = path.path.get_ident();
        // Whether a `Result` or `ControlFlow` holds a closure or iterator may show only later.
        let may_be_std = is_std_variant(path) || name.is_some_and(|name| name == "Break" || name == "Continue");
        let link_slot = (may_be_std && last_ident(path) != "Some").then(|| self.witness.constant_slot(span));
        let (fact, answer) = match &link_slot {
            None => self.witness.infer(),
            Some(link) => self.witness.infer_last(span, |result| {
                let ty = stand_in(result, span);
                quote_spanned!(span=> #link.__constructing(#ty))
            }),
        };
        // No import leads through an alias. Of a glob's variant that hides a name from further out, it is ambiguous.
        let is_imported = !self.is_associated(path) && (name.is_none() || !self.declared.has_enum_glob());
        let is_beside_type =
            name.is_some_and(|name| self.declared.seems([name], |it| it.is_type && !it.has_constructor));
        let is_plain =
            may_be_std || name.is_some_and(|name| matches!(self.declared.sight.of_type_name(name), Seen::Record(_)));
        let receiver = match is_plain {
            true => quote_spanned!(span=> __owner),
            false => quote_spanned!(span=> { use __questions::*; __about(&__owner).__shielded() }),
        };
        let route = Route { root: self.declared.root_for(&path.path), ..Route::default() };
        let is_struct = path.path.get_ident().is_some_and(|name| self.declared.has_constructor(name));
        let probe = |result: &Ident| {
            let link = |receiver: TokenStream| {
                let callee = quote_spanned!(span=> #receiver.__link(&*#item, __slot(), &#result));
                match &link_slot {
                    None => quote_spanned!(span=> #answer = #callee;),
                    Some(link) => quote_spanned!(span=> __tie(#link, &#callee); __tie(#answer, &#result);),
                }
            };
            // Whether an `Option` holds a closure must be known before its method is looked up.
            // Without the result, a bound in scope would choose the arguments of a struct.
            let owner =
                if last_ident(path) == "Some" || is_struct { quote!(__peek(&#result)) } else { quote!(__any()) };
            // No twin can share a name with a struct, as a variant that holds one often does.
            if is_beside_type {
                return link(quote_spanned!(span=> __peek(&#result)));
            }
            let (shape, link) = (if is_imported { quote!(#twin) } else { quote!(#path) }, link(receiver));
            let link = quote_spanned!(span=> let __owner = #owner; if let #shape { .. } = __owner {} #link);
            if is_imported { with_twin(path, &twin, Lookup::Import, &route, link) } else { link }
        };
        self.keeping_expectation(expr, ends, may_coerce, |this, expr| {
            this.probe(expr, ends, &[callee], None, probe);
            this.probe_made(expr, ends, &path.path);
        });
        fact
    }
}

/// Whether `path` is spelled like a tuple variant of `Option` or `Result`.
pub fn is_std_variant(path: &ExprPath) -> bool {
    ["Some", "Ok", "Err"].iter().any(|variant| last_ident(path) == variant)
        && prefix(path).map_or(path.qself.is_none(), |owner| owner == "Option" || owner == "Result")
}

/// A function's parameters give literals their types, but the operands of a built-in operator have none declared.
pub fn expect_argument(function: &Ident) -> Expect {
    // The result of `scan` does not show the type of its state, nor that of `repeat` its argument's.
    if function == "scan" || function == "repeat" || by_name::owner(function).is_some_and(by_name::needs_import) {
        Expect::Unknown
    } else {
        Expect::Literal
    }
}

/// `path` with another last segment, and without that segment's generic arguments.
pub fn with_last(path: &ExprPath, name: Ident) -> TokenStream {
    let mut path = path.clone();
    *path.path.segments.last_mut().expect("a path has a segment") = name.into();
    path.into_token_stream()
}

/// The generic arguments of the function at `path`.
pub fn turbofish(path: &ExprPath) -> Option<&syn::AngleBracketedGenericArguments> {
    match &path.path.segments.last().expect("a path has a segment").arguments {
        PathArguments::AngleBracketed(arguments) => Some(arguments),
        _ => None,
    }
}
