//! Closures.

use super::control::Exits;
use super::tables::{List, NodeId};
use super::{Expect, Lowering, refuse};
use crate::tokens::{bare_type, mentions};
use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::{Expr, ExprClosure, Pat, ReturnType, Type};

impl Lowering<'_> {
    /// A closure that Rust may turn into a function pointer, as it does where branches give different ones.
    ///
    /// The copy captures the slots of its facts, which would rule that out. So an empty closure takes its place.
    pub(super) fn coercible_closure(&mut self, expr: &mut Expr, span: Span) -> syn::Result<NodeId> {
        let Expr::Closure(closure) = expr else { unreachable!("dispatched by kind") };
        let (mut empty, slots) = (closure.clone(), self.witness.slot_count());
        let (node, captures) = self.closure(closure, span)?;
        if !captures && self.witness.slot_count() != slots {
            *empty.body = Expr::Verbatim(quote!({ loop {} }));
            let args: Vec<_> = (0..empty.inputs.len()).map(|index| format_ident!("__A{index}")).collect();
            let like = quote!(impl ::core::ops::FnOnce(#(#args),*) -> __R);
            *expr = Expr::Verbatim(quote_spanned! {span=> ('__closure: {
                fn __alike<#(#args,)* __R>(_: &#like, _: #like) {}
                let __empty;
                if false { break '__closure #empty; }
                if false { break '__closure __empty; }
                __alike(&__empty, #closure);
                loop {}
            })});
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
        let outer_group = self.witness.swap_open(None);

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
        let mut probes = TokenStream::new();
        let types =
            closure.inputs.iter().map(|param| if let Pat::Type(typed) = param { Some(&*typed.ty) } else { None });
        let output = if let ReturnType::Type(_, ty) = &closure.output { Some(&**ty) } else { None };
        let annotations: Vec<_> = types.chain([output]).map(|ty| self.annotation(ty, &mut probes)).collect();
        let root = self.expr(&mut closure.body, Expect::Unknown)?;
        let groups = self.witness.end_statement();
        let (declarations, copy) = (self.witness.close(&groups), &closure.body);
        // rustc checks a closure's borrows on its own, so its body must be dead code too.
        *closure.body = Expr::Verbatim(quote!({ loop {}; #declarations #probes (#copy) }));
        let body = self.body_node(root, span);

        self.witness.swap_open(outer_group);
        self.exits = outer_exits;
        let (captured, moves) = (self.scopes.leave_closure(mark), closure.capture.is_some());
        let (captures, params, captured) = (!captured.is_empty(), List(&params), List(&captured));
        let fields = format!("params: {params}, first: {first}, body: {body}, captured: {captured}, moves: {moves}");
        let fields = format!("{fields}, annotations: &[{}]", annotations.join(","));
        Ok((self.node(span, format_args!("Closure(&__Closure {{ {fields} }})")), captures))
    }

    /// The `Annotation` of a parameter or result.
    fn annotation(&mut self, ty: Option<&Type>, probes: &mut TokenStream) -> String {
        let is_open = |ty: &&Type| mentions(ty.to_token_stream(), &|name| name == "_" || name == "dyn");
        match ty.filter(|ty| !self.is_library() && !is_open(ty)) {
            Some(ty) if matches!(bare_type(ty), Type::Reference(_)) => {
                format!("__Annotation::Reference({})", self.written_type(ty, probes))
            }
            Some(_) => "__Annotation::Value".into(),
            None => "__Annotation::Missing".into(),
        }
    }
}
