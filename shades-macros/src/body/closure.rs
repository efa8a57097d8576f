//! Closures.

use super::control::{Exits, tail};
use super::tables::{List, Maybe, NodeId};
use super::witness::FactId;
use super::{Expect, Lowering, is_scalar_type, refuse};
use crate::tokens::{Ends, bare};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Expr, ExprClosure, Pat, ReturnType};

impl Lowering<'_> {
    /// A closure that Rust may turn into a function pointer, as it does where branches give different ones.
    ///
    /// The copy captures the slots of its facts, which would rule that out. So an empty closure takes its place.
    pub(super) fn coercible_closure(&mut self, expr: &mut Expr, span: Span) -> syn::Result<NodeId> {
        let Expr::Closure(closure) = expr else { unreachable!("dispatched by kind") };
        let (empty, slots) = (emptied(closure), self.witness.slot_count());
        let (node, captures) = self.closure(closure, span)?;
        if !captures && self.witness.slot_count() != slots {
            *expr = replaced(&empty, false, closure, span);
        }
        Ok(node)
    }

    /// Also tells whether it captures a variable.
    pub(super) fn closure(&mut self, closure: &mut ExprClosure, span: Span) -> syn::Result<(NodeId, bool)> {
        if let Some(keyword) = closure.asyncness {
            return refuse(&keyword, "a shader cannot be asynchronous");
        }
        let mark = self.scopes.enter_closure();
        let outer_exits = std::mem::replace(&mut self.exits, Exits::new(Expect::Unknown));
        let (outer_group, has_evident_tail) = (self.witness.swap_open(None), is_no_reference(&closure.body));
        let end = Ends::of(&closure.body).last;

        let (mut params, first) = (Vec::new(), self.tables.next_node());
        for param in &mut closure.inputs {
            params.push(self.lone_pattern(param)?);
            if let Pat::Type(typed) = param
                && let Pat::Ident(binding) = &*typed.pat
            {
                self.note(binding, self.declared.sight.of_type(&typed.ty));
            }
        }
        self.witness.begin_statement();
        let root = self.expr(&mut closure.body, Expect::Unknown)?;
        let (result, probe) = self.result_name(&closure.output, has_evident_tail).unzip();
        let groups = self.witness.end_statement();
        let (declarations, copy) = (self.witness.close(&groups), &closure.body);
        // After the user's code, or rustc would point at this `return` to explain a mistake there.
        let copy = probe.map_or_else(|| quote!((#copy)), |probe| quote!(if true { (#copy) } else { #probe }));
        // rustc checks a closure's borrows on its own, so its body must be dead code too.
        let statements = quote!(loop {}; #declarations #copy);
        // With the original's end, the closure has its name in an error.
        *closure.body = Expr::Verbatim(quote_spanned!(end=> { #statements }));
        let body = self.body_node(root, span);

        self.witness.swap_open(outer_group);
        self.exits = outer_exits;
        let (captured, moves) = (self.scopes.leave_closure(mark), closure.capture.is_some());
        let (captures, params, captured) = (!captured.is_empty(), List(&params), List(&captured));
        let fields = format!("params: {params}, first: {first}, body: {body}, captured: {captured}, moves: {moves}");
        let fields = format!("{fields}, result: {}", Maybe(result));
        Ok((self.node(span, format_args!("Closure(&__Closure {{ {fields} }})")), captures))
    }

    /// Asks for the type of the result, which Rust may reach through `Deref`, unless it is evidently no reference.
    fn result_name(&mut self, output: &ReturnType, has_evident_tail: bool) -> Option<(FactId, TokenStream)> {
        let is_evident = match output {
            ReturnType::Type(_, ty) => is_scalar_type(ty),
            ReturnType::Default => has_evident_tail && !self.exits.returns_early,
        };
        (!self.is_library() && !is_evident).then(|| {
            let (fact, variable) = self.witness.infer();
            (fact, quote!(let __returned = __any(); #variable = __name_of(&__returned); return __returned;))
        })
    }
}

/// `closure` with a body that does nothing.
pub fn emptied(closure: &ExprClosure) -> ExprClosure {
    ExprClosure { body: Box::new(Expr::Verbatim(quote!({ loop {} }))), ..closure.clone() }
}

/// An expression for `empty`, or for a pointer to it, that has the signature of `closure`.
pub fn replaced(empty: &ExprClosure, is_pointer: bool, closure: &impl ToTokens, span: Span) -> Expr {
    let value = if is_pointer { quote!(if false { #empty } else { #empty }) } else { quote!(#empty) };
    let args: Vec<_> = (0..empty.inputs.len()).map(|index| format_ident!("__A{index}")).collect();
    let like = quote!(impl ::core::ops::FnOnce(#(#args),*) -> __R);
    Expr::Verbatim(quote_spanned! {span=> ('__pointer: {
        fn __alike<#(#args,)* __R>(_: &#like, _: #like) {}
        let __empty;
        if false { break '__pointer #value; }
        if false { break '__pointer __empty; }
        __alike(&__empty, #closure);
        loop {}
    })})
}

/// Whether nothing in `expr` can go through `Deref` to reach the type that is expected of it.
pub fn is_no_reference(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Block(block) if block.label.is_none() => tail(&block.block).is_none_or(is_no_reference),
        Expr::Assign(_) | Expr::Closure(_) | Expr::Lit(_) | Expr::Range(_) | Expr::Struct(_) => true,
        Expr::Cast(cast) => is_scalar_type(&cast.ty),
        // An overloaded operator can give anything, but a comparison cannot.
        Expr::Binary(binary) => {
            use syn::BinOp::*;
            matches!(binary.op, Eq(_) | Ne(_) | Lt(_) | Le(_) | Gt(_) | Ge(_) | And(_) | Or(_))
        }
        _ => false,
    }
}
