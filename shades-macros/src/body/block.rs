//! Blocks and their statements.

use super::pattern::Refutability;
use super::tables::{NodeId, Packed};
use super::variant::tie_scrutinee;
use super::witness::FactId;
use super::{Expect, Lowering};
use crate::seen::Seen;
use crate::tokens::{Ends, bare, bare_type, refuse_conditions};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote_spanned};
use syn::spanned::Spanned;
use syn::{Block, Expr, ExprMacro, Item, Local, Pat, Stmt, Type};

/// Statements that are already tokens.
pub fn verbatim(tokens: TokenStream) -> Stmt {
    Stmt::Item(Item::Verbatim(tokens))
}

pub fn into_item(statement: Stmt) -> Option<Item> {
    match statement {
        Stmt::Item(item) => Some(item),
        _ => None,
    }
}

pub fn function_name(item: &Item) -> Option<Ident> {
    match item {
        Item::Fn(function) => Some(function.sig.ident.clone()),
        _ => None,
    }
}

impl Lowering<'_> {
    pub(super) fn block(&mut self, block: &mut Block, expect: Expect) -> syn::Result<NodeId> {
        let mark = self.scopes.enter_block();
        let items: Vec<_> =
            block.stmts.extract_if(.., |statement| matches!(statement, Stmt::Item(_))).filter_map(into_item).collect();
        let (hidden, imports_checked) = self.hide_variables(block, &items);
        let (functions, outer) =
            (self.local_functions.len(), (!items.is_empty()).then(|| self.declared.in_body(&items)));
        let outer = outer.map(|inner| std::mem::replace(&mut self.declared, inner));
        self.local_functions.extend(items.iter().filter_map(function_name));
        self.block_items.push(items.iter().filter(serves_constants).map(ToTokens::to_token_stream).collect());
        let count = block.stmts.len();
        let (mut nodes, mut tail, mut copies) = (Vec::new(), None, Vec::new());
        for (index, mut statement) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
            if let Stmt::Macro(call) = statement {
                statement = Stmt::Expr(Expr::Macro(ExprMacro { attrs: call.attrs, mac: call.mac }), call.semi_token);
            }
            self.witness.begin_statement();
            let mut probes = TokenStream::new();
            match &mut statement {
                Stmt::Local(local) => self.local(local, &mut nodes, &mut probes)?,
                // A `;` on its own.
                Stmt::Expr(Expr::Verbatim(nothing), _) if nothing.is_empty() => {}
                Stmt::Expr(expr, None) if index + 1 == count => tail = Some(self.expr(expr, expect)?),
                Stmt::Expr(expr, semicolon) => {
                    nodes.push(self.expr(expr, Expect::Unknown)?);
                    // With a witness around it, a block no longer ends its statement.
                    if let Expr::Verbatim(_) = expr {
                        semicolon.get_or_insert_default();
                    }
                }
                Stmt::Item(_) | Stmt::Macro(_) => {}
            }
            copies.push((self.witness.end_statement(), statement, probes));
        }
        if let Some(outer) = outer {
            (self.declared, self.witness.needs_copy) = (outer, true);
            block.stmts.extend([crate::item::expand_all(items, &self.declared), imports_checked].map(verbatim));
        }
        for (groups, statement, probes) in copies {
            let declarations = self.witness.close(&groups);
            block.stmts.extend([verbatim(declarations), statement, verbatim(probes)]);
        }
        super::hidden::shield(block, &hidden);
        self.block_items.pop();
        self.local_functions.truncate(functions);
        self.scopes.leave(mark);
        Ok(match (nodes.is_empty(), tail) {
            (true, Some(tail)) if self.is_library() => tail,
            _ => {
                nodes.extend(tail);
                let node = self.packed(block.brace_token.span.open(), Packed::Block(&nodes, tail.is_some()));
                self.typed(node, tail.map_or(Seen::Nothing, |tail| self.seen(tail).uncoerced()))
            }
        })
    }

    /// Adds the nodes of a `let`, and the witnesses that must follow it.
    fn local(&mut self, local: &mut Local, nodes: &mut Vec<NodeId>, probes: &mut TokenStream) -> syn::Result<()> {
        refuse_conditions(&local.attrs)?;
        let span = local.let_token.span;
        let (pattern, ty) = match &mut local.pat {
            Pat::Type(typed) => (&mut *typed.pat, Some(&*typed.ty)),
            pattern => (pattern, None),
        };
        ty.map_or(Ok(()), |ty| crate::unsupported::check_type(ty, &self.declared))?;
        ty.inspect(|ty| self.declared.add_type(ty));
        let Some(init) = &mut local.init else {
            for (name, variable) in self.declare_bindings(pattern)? {
                let (ty, slot) =
                    self.witness.infer_last(name.span(), |slot| quote_spanned!(name.span()=> #slot.__declared()));
                probes.extend(quote_spanned!(name.span()=> __tie(#slot, &#name);));
                nodes.push(self.node(span, format_args!("Declare({variable}, {ty})")));
            }
            return Ok(());
        };
        let (ends, mut ties) = (Ends::of(&init.expr), TokenStream::new());
        let code = if ty.is_none() { self.code_in(pattern, &init.expr) } else { Vec::new() };
        let value = match (ty, &mut *init.expr) {
            (Some(ty), value) if !self.is_library() && self.lacks_description(ty) => {
                self.expr(value, Expect::Hidden)?
            }
            (Some(ty), value) if self.types_its_value(ty, value) => self.annotated(value, ty, probes)?,
            (None, Expr::Closure(closure)) => self.closure(closure, ends.first)?.0,
            (_, value) => self.expr(value, Expect::Unknown)?,
        };
        if let Some((_, otherwise)) = &mut init.diverge {
            let mark = self.scopes.enter_branch();
            let otherwise = self.expr(otherwise, Expect::Unknown)?;
            self.scopes.leave(mark);
            let pattern = self.pattern(pattern, Refutability::Refutable, &mut ties)?;
            tie_scrutinee(&mut init.expr, ends, ties);
            nodes.push(self.node(span, format_args!("LetElse({pattern}, {value}, {otherwise})")));
            return Ok(());
        }
        let id = self.pattern(pattern, Refutability::Irrefutable, &mut ties)?;
        self.code.extend(code.into_iter().filter_map(|(name, code)| Some((self.scopes.find(&name)?, code))));
        tie_scrutinee(&mut init.expr, ends, ties);
        if let Pat::Ident(binding) = pattern {
            self.note(binding, ty.map_or_else(|| self.seen(value), |ty| self.declared.sight.of_type(ty)));
        }
        nodes.push(self.packed(span, Packed::Let(id, value)));
        Ok(())
    }

    /// Whether the annotation `ty` can give literals in `value` their type, or make Rust dereference it.
    fn types_its_value(&self, ty: &Type, value: &Expr) -> bool {
        let has_own_type =
            matches!(bare(value), Expr::Call(_) | Expr::MethodCall(_) | Expr::Path(_) | Expr::Reference(_));
        let has_own_type = has_own_type && !matches!(bare_type(ty), Type::Reference(_));
        self.is_library() || !has_own_type
    }

    fn annotated(&mut self, value: &mut Expr, ty: &Type, probes: &mut TokenStream) -> syn::Result<NodeId> {
        let fact = self.written_type(ty, probes);
        let value = self.expr(value, Expect::Known)?;
        Ok(self.node(ty.span(), format_args!("Typed({value}, {fact})")))
    }

    /// The fact for an annotation, or for what a shared reference leads to.
    pub(super) fn written_type(&mut self, ty: &Type, probes: &mut TokenStream) -> FactId {
        if self.is_library() {
            self.library_type(ty)
        } else if let Seen::Basic(basic) = self.declared.sight.of_type(ty) {
            self.basic_type(basic)
        } else {
            let (fact, variable) = self.witness.infer();
            let ty = match bare_type(ty) {
                Type::Reference(reference) if reference.mutability.is_none() => &reference.elem,
                _ => ty,
            };
            probes.extend(quote_spanned!(ty.span()=> #variable = __type::<#ty>();));
            fact
        }
    }
}

/// Whether a constant can depend on `item`, which is then repeated wherever one is read.
fn serves_constants(item: &&Item) -> bool {
    match item {
        Item::Fn(function) => function.sig.constness.is_some(),
        _ => matches!(item, Item::Const(_) | Item::Use(_) | Item::Type(_) | Item::Static(_)),
    }
}
