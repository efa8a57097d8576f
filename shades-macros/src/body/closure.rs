//! Closures.

use super::control::Exits;
use super::tables::{List, NodeId};
use super::{Expect, Lowering, refuse};
use proc_macro2::Span;
use quote::quote;
use syn::{Expr, ExprClosure, Pat};

impl Lowering<'_> {
    pub(super) fn closure(&mut self, closure: &mut ExprClosure, span: Span) -> syn::Result<NodeId> {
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
                self.note_type(binding, &typed.ty);
            }
        }
        self.witness.begin_statement();
        let root = self.expr(&mut closure.body, Expect::Unknown)?;
        let groups = self.witness.end_statement();
        let (declarations, copy) = (self.witness.close(&groups), &closure.body);
        // rustc checks a closure's borrows on its own, so its body must be dead code too.
        *closure.body = Expr::Verbatim(quote!({ loop {}; #declarations (#copy) }));
        let body = self.body_node(root, span);

        self.witness.swap_open(outer_group);
        self.exits = outer_exits;
        let (captured, moves) = (self.scopes.leave_closure(mark), closure.capture.is_some());
        let (params, captured) = (List(&params), List(&captured));
        let fields = format!("params: {params}, first: {first}, body: {body}, captured: {captured}, moves: {moves}");
        Ok(self.node(span, format_args!("Closure(&shades_core::__private::ClosureCode {{ {fields} }})")))
    }
}
