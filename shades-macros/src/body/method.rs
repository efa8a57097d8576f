//! Method calls. rustc's own lookup finds the sibling that stands beside the method.

use super::associated::is_conversion;
use super::call::{RECURSION, expect_argument};
use super::namesake::Namesake;
use super::spelling::{self, Quirk};
use super::tables::{NodeId, Packed};
use super::{Dialect, Expect, Lowering, refuse};
use crate::seen::Seen;
use crate::tokens::{Ends, bare};
use crate::{by_name, names};
use proc_macro2::Ident;
use quote::{ToTokens, quote_spanned};
use syn::Expr;

impl Lowering<'_> {
    pub(super) fn method_call(&mut self, expr: &mut Expr, expect: Expect, into: Option<&Ident>) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::MethodCall(call) = expr else { unreachable!("dispatched by kind") };
        let (name, span) = (call.method.clone(), call.method.span());
        if self.is_library() {
            return refuse(&name, "the library has no method calls; call the function by its path");
        }
        let on_self = matches!(bare(&call.receiver), Expr::Path(path) if path.path.is_ident("self"));
        if on_self && self.dialect == Dialect::Inherent && name == *self.function {
            return refuse(&name, RECURSION);
        }
        let (quirk, iterated) = (Quirk::of(&name), spelling::iterated_operands(call));
        // An expected `Map<I, fn(A) -> B>` makes a pointer of the argument.
        let may_hold_pointer = expect != Expect::Unknown && (name == "map" || name == "filter");
        let may_take_pointers = may_hold_pointer || spelling::may_take_pointers(call);
        let expect = if spelling::lacks_float_suffix(call) { Expect::Literal } else { Expect::Unknown };
        let operands = [&mut *call.receiver].into_iter().chain(&mut call.args);
        self.mark_code(&self.declared.data_inputs_of_method(&name), super::as_data::by_position(operands));
        self.may_write = true;
        let receiver = self.operand(&mut call.receiver, expect)?;
        let mut nodes = vec![receiver.node];
        if let Some((callee, result)) = self.seen_method(receiver.node, call) {
            nodes.extend(self.each(&mut call.args, |_| expect_argument(&name))?);
            let node = self.packed(span, Packed::Call(callee, &nodes));
            return Ok(self.typed(node, result));
        }
        let mut evidence = vec![self.evidence(&mut call.receiver, receiver)];
        let of_traits = self.declared.of_trait_method(&name);
        let outranked = self.outranked(call, of_traits.as_ref().map(|it| it.0), &self.seen(nodes[0]), &mut evidence[0]);
        let is_message = |argument: &Expr| {
            quirk == Quirk::Message && matches!(argument, Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(_), .. }))
        };
        for argument in call.args.iter_mut().filter(|argument| !is_message(argument)) {
            let operand = match bare(argument) {
                Expr::Closure(_) if may_take_pointers => self.coercible_operand(argument)?,
                _ if spelling::may_be_coerced(&name, argument, call.turbofish.is_some()) => {
                    self.coerced_operand(argument)?
                }
                _ => self.expected_operand(argument, expect_argument(&name))?,
            };
            nodes.push(operand.node);
            evidence.push(self.evidence(argument, operand));
        }
        let turbofish = spelling::turbofish(call, &self.declared)?;
        let (fact, variable) = match quirk {
            // `__cloned` knows of closures already.
            Quirk::Clone => {
                let (fact, variable) = self.witness.infer();
                (fact, variable.into_token_stream())
            }
            _ => self.witness.infer_callee(&name),
        };
        let sibling = names::method_sibling(&name);
        self.fallbacks.add_method(&name, self.bounds);
        let std_trait = by_name::owner(&name)
            .filter(|_| turbofish.is_none() && !["from", "try_from", "from_iter"].iter().any(|it| name == it));
        let gate = std_trait.filter(|known| by_name::needs_import(*known));
        self.fallbacks.std_methods.extend(std_trait.filter(|_| gate.is_none()).map(|_| name.clone()));
        let may_be_refused = of_traits.is_none() && self.fallbacks.lacking.contains(&name);
        let namesake = of_traits.filter(|_| turbofish.is_none());
        let namesake = namesake.and_then(|(taken, impls)| Namesake::of(&name, taken, &impls, &self.seen(nodes[0])));
        let unseen: Vec<_> =
            iterated.into_iter().filter(|&position| self.seen(nodes[position]) == Seen::Nothing).collect();
        let iterables: Vec<_> = unseen.into_iter().map(|position| (position, self.witness.infer().1)).collect();
        let probe = |result: &Ident| {
            let receiver = &evidence[0].reference;
            let args: Vec<_> = evidence[1..].iter().map(|argument| argument.value()).collect();
            // Behind the result: if the user's own call has an error, rustc does not look at this one.
            // The wrapper has a `deref` of its own.
            let receiver = match is_conversion(&name) || name == "deref" || name == "deref_mut" {
                true => quote_spanned!(span=> (*(#receiver, &#result).0)),
                false => quote_spanned!(span=> __on((#receiver, &#result).0)),
            };
            let link = |receiver| quote_spanned!(span=> #receiver.#sibling #turbofish((#(#args,)*), &#result));
            let link = match (gate, &namesake) {
                (Some(known), _) => by_name::gated(&name, known, &receiver, link),
                (_, Some(namesake)) => namesake.lookups(&name, receiver, link),
                _ => link(receiver),
            };
            // If the call starts where its name does, rustc suggests a borrow in place of our words.
            let whole = quote_spanned!(ends.first=> (#link));
            let link = match quirk {
                Quirk::Clone => quote_spanned!(span=> #whole.__cloned()),
                // A lookup on a refusal's result leaves that without a type, so that no more errors follow.
                _ if may_be_refused => quote_spanned!(span=> { use __questions::*; #whole.__of_item(()) }),
                _ => link,
            };
            let impls = iterables.iter().map(|(position, iterable)| {
                let operand = &evidence[*position].reference;
                quote_spanned!(span=> #iterable = #variable.__operand(#operand).__iterable().__with_subtrait();)
            });
            if quirk == Quirk::Clone || !iterables.is_empty() {
                return quote_spanned!(span=> { use __questions::*; #variable = #link; #(#impls)* });
            }
            let check = outranked.as_ref().map(|check| check.of(&variable, result));
            quote_spanned!(span=> #variable = #link; #check)
        };
        let matters = match quirk {
            // The type that is expected of the result is also the seed's, which the closure may need to know.
            Quirk::Fold => nodes.get(1).is_some_and(|&seed| self.seen(seed).basic().is_none()),
            _ if may_hold_pointer => true,
            _ => {
                (name == "then_some" || name == "ok_or")
                    && self.seen(nodes[nodes.len() - 1]).uncoerced() == Seen::Nothing
            }
        };
        self.keeping_expectation(expr, ends, matters, |this, expr| {
            this.probe_callee(expr, ends, &evidence, into, &variable, probe)
        });
        Ok(self.packed(span, Packed::Call(fact, &nodes)))
    }
}
