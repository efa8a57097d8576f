//! Dispatches on the kind of an expression, and lowers the ones that build or take apart data.

use super::coercion::passes_expectation;
use super::tables::{List, Maybe, NodeId, Packed};
use super::witness::FactId;
use super::{Expect, Lowering, MAX_NESTING, is_scalar_type, literal, refuse};
use crate::declared::Declared;
use crate::seen::Seen;
use crate::tokens::{
    Ends, bare, bare_mut, first_span, member_name, member_span, quoted_member, refuse_conditions, type_ident,
};
use crate::{library, recovery, unsupported};
use proc_macro2::{Ident, Span};
use quote::{quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, ExprRange, RangeLimits, Token};

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expr: &mut Expr, expect: Expect) -> syn::Result<NodeId> {
        self.expr_into(expr, expect, None)
    }

    /// `into` is the variable in which a method call or operator leaves its result, if it needs a witness.
    pub(super) fn expr_into(&mut self, expr: &mut Expr, expect: Expect, into: Option<&Ident>) -> syn::Result<NodeId> {
        let is_marked = super::as_data::is_marked(expr);
        if expect == Expect::Hidden && (is_marked || !passes_expectation(expr)) {
            return self.coerced(expr);
        }
        if is_marked {
            return self.as_data(expr, expect);
        }
        let span = first_span(expr);
        if self.depth == MAX_NESTING {
            let message = format!("a shader can nest expressions {MAX_NESTING} deep; move a part into a `let`");
            return Err(syn::Error::new(span, message));
        }
        attributes(expr).map_or(Ok(()), |attributes| refuse_conditions(attributes))?;
        self.may_write &= is_projection(expr);
        self.depth += 1;
        let joins_references = self.joins_references(expr, expect);
        let node = self.dispatch(expr, span, expect, into);
        self.depth -= 1;
        node.map(|node| if joins_references { self.with_type_name(expr, node, span) } else { node })
    }

    fn dispatch(&mut self, expr: &mut Expr, span: Span, expect: Expect, into: Option<&Ident>) -> syn::Result<NodeId> {
        if literal::is_literal(expr) {
            return self.literal(expr, expect);
        }
        let inner = if expect == Expect::Literal { Expect::Unknown } else { expect };
        let of_part = if expect == Expect::Known { expect } else { Expect::Hidden };
        match expr {
            Expr::Paren(paren) => self.expr(&mut paren.expr, expect),
            Expr::Group(group) => self.expr(&mut group.expr, expect),
            Expr::Path(_) => self.path(expr),
            Expr::Const(_) => self.constant(expr, ""),
            Expr::Macro(_) => self.macro_call(expr, expect),
            Expr::Closure(_) => self.coercible_closure(expr, span),
            Expr::Call(_) => self.call(expr),
            Expr::MethodCall(_) => self.method_call(expr, expect, into),
            Expr::Unary(_) => self.unary(expr, inner),
            Expr::Binary(binary) => {
                self.mark_operand(&mut binary.right);
                self.binary(expr, into)
            }
            Expr::Index(_) => self.index(expr),
            Expr::Assign(assign) => self.assign(assign, span),
            Expr::Struct(_) => self.struct_literal(expr),
            Expr::Repeat(_) => self.repeat(expr),
            Expr::Cast(_) => self.cast(expr),
            Expr::Range(range) => self.range(range, span),
            Expr::Tuple(tuple) => {
                let elements = self.each(&mut tuple.elems, |_| of_part)?;
                Ok(self.node(span, format_args!("Tuple({})", List(&elements))))
            }
            Expr::Array(array) if array.elems.is_empty() => self.repeat(expr),
            Expr::Array(array) => {
                let elements = self.each(&mut array.elems, |index| if index == 0 { of_part } else { Expect::Known })?;
                let node = self.node(span, format_args!("Array({})", List(&elements)));
                Ok(self.typed(node, self.seen(elements[0]).sequence()))
            }
            Expr::Field(field) if self.declared.has_refused_field(&field.member) => Err(recovery::left_to_rustc()),
            Expr::Field(field) => {
                let base = self.expr(&mut field.base, Expect::Unknown)?;
                let node = self.packed(member_span(&field.member), Packed::Field(base, &quoted_member(&field.member)));
                Ok(self.typed(node, self.seen(base).field(&field.member)))
            }
            Expr::Reference(reference) => {
                let built = may_miss_hint(&reference.expr).then(|| Ends::of(&reference.expr));
                self.may_write = reference.mutability.is_some();
                let place = self.expr(&mut reference.expr, Expect::Unknown)?;
                // What is expected behind `&` is only a hint, which a constructor must not be held to.
                if let (Some(ends), probed @ Expr::Verbatim(_)) = (built, bare_mut(&mut reference.expr)) {
                    *probed = ends.around(quote!(#probed));
                }
                let kind = if reference.mutability.is_some() { "BorrowMut" } else { "Borrow" };
                let node = self.node(span, format_args!("{kind}({place})"));
                Ok(self.typed(node, self.seen(place).reference()))
            }
            Expr::Block(block) => self.labelled_block(block, span, inner),
            Expr::Unsafe(block) => self.block(&mut block.block, inner),
            Expr::If(branch) => self.if_else(branch, span, inner),
            Expr::Match(choice) => self.match_arms(choice, span, inner),
            Expr::Loop(repeat) => self.while_loop(repeat.label.as_ref(), None, &mut repeat.body, span, inner),
            Expr::While(repeat) => {
                self.while_loop(repeat.label.as_ref(), Some(&mut repeat.cond), &mut repeat.body, span, inner)
            }
            Expr::ForLoop(each) => self.for_loop(each, span),
            Expr::Break(_) | Expr::Continue(_) | Expr::Return(_) => self.jump(expr, span),
            Expr::Try(_) => self.question_mark(expr),
            Expr::Async(_) | Expr::Await(_) => refuse(expr, "a shader cannot be asynchronous"),
            Expr::RawAddr(_) => refuse(expr, unsupported::POINTERS),
            _ => refuse(expr, "a shader cannot contain this kind of expression"),
        }
    }

    pub(super) fn each(
        &mut self,
        list: &mut Punctuated<Expr, Token![,]>,
        expect: impl Fn(usize) -> Expect,
    ) -> syn::Result<Vec<NodeId>> {
        list.iter_mut().enumerate().map(|(index, element)| self.expr(element, expect(index))).collect()
    }

    fn struct_literal(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Struct(literal) = expr else { unreachable!("dispatched by kind") };
        if let Some(why) = self.declared.lacking(&literal.path) {
            return refuse(&literal.path, why);
        }
        let (mut fields, mut may_coerce) = (Vec::new(), false);
        let is_plain = self.declared.seems_without_generics(&literal.path);
        let named = literal.fields.iter_mut().map(|field| (member_name(&field.member), &mut field.expr));
        self.mark_code(&self.declared.data_inputs(&literal.path), named);
        for field in &mut literal.fields {
            refuse_conditions(&field.attrs)?;
            // A field whose type mentions a closure or iterator has none that the linker could pass inwards.
            let is_known = self.is_library() || is_plain || super::literal::is_float(&field.expr);
            let value = self.expr(&mut field.expr, if is_known { Expect::Known } else { Expect::Hidden })?;
            may_coerce |= self.seen(value).uncoerced() == Seen::Nothing;
            if let Expr::Verbatim(_) = field.expr {
                field.colon_token.get_or_insert_default();
            }
            fields.push(format!("({}, {value})", quoted_member(&field.member)));
        }
        let rest = literal.rest.as_mut().map(|rest| self.expr(rest, Expect::Unknown)).transpose()?;
        let path = literal.path.clone();
        may_coerce &= !is_plain;
        let evident =
            self.evident_variant(&path, Declared::has_type).or_else(|| rest.map(|_| "__Which::Only".to_owned()));
        let (name, ty) = self.keeping_expectation(expr, ends, may_coerce, |this, expr| {
            let name = evident.unwrap_or_else(|| {
                let (which, slot) = this.tested_variant(None, &quote!(#path { .. }), ends.first);
                this.probe(expr, ends, &[], None, |value| quote_spanned!(ends.first=> __tie(#slot, &#value);));
                which
            });
            this.probe_made(expr, ends, &path);
            (name, if this.is_library() { this.library_type(&path) } else { this.probe_type(expr, ends) })
        });
        let node = self.node(ends.first, format_args!("Struct({ty}, &({name}, {}, {}))", List(&fields), Maybe(rest)));
        Ok(self.typed(node, path.get_ident().map_or(Seen::Nothing, |name| self.declared.sight.of_type_name(name))))
    }

    /// `[a; N]` or `[]`, where only rustc knows the whole type.
    fn repeat(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let element = match expr {
            Expr::Repeat(repeat) => {
                let is_constant = match bare(&repeat.expr) {
                    Expr::Path(path) => self.variable(path).is_none(),
                    other => matches!(other, Expr::Const(_)),
                };
                // The array has no description if a part of its element is a closure.
                let expect = if literal::is_literal(&repeat.expr) { Expect::Literal } else { Expect::Unknown };
                let written = is_constant.then(|| repeat.clone());
                let element = self.expr(&mut repeat.expr, expect)?;
                // A constant need not be `Copy`, but with a witness around it, it is no constant.
                if let (Some(written), Expr::Verbatim(probed)) = (written, bare(&repeat.expr)) {
                    *expr = Expr::Verbatim(quote_spanned!(ends.first=> __array_of(#written, #probed)));
                }
                element
            }
            _ => self.node(ends.first, format_args!("Tuple(&[])")),
        };
        if self.is_library() {
            return refuse(expr, "the library builds arrays by listing their elements, or with `generate`");
        }
        let is_open = !is_plain_data(&self.seen(element));
        let ty = self.keeping_expectation(expr, ends, is_open, |this, expr| {
            if is_open { this.probe_stand_in(expr, ends) } else { this.probe_type(expr, ends) }
        });
        let node = self.node(ends.first, format_args!("Repeat({element}, {ty})"));
        Ok(self.typed(node, self.seen(element).sequence()))
    }

    fn range(&mut self, range: &mut ExprRange, span: Span) -> syn::Result<NodeId> {
        let has_literal = range.start.iter().chain(&range.end).any(|bound| literal::is_literal(bound));
        let expect = if has_literal || self.is_library() { Expect::Unknown } else { Expect::Hidden };
        let (start, end) = match (&mut range.start, &mut range.end) {
            (Some(start), Some(end)) if expect == Expect::Unknown => {
                let (of_start, of_end) = literal::expect_each_other(start, end);
                (Some(self.expr(start, of_start)?), Some(self.expr(end, of_end)?))
            }
            (start, end) => {
                let mut bound =
                    |bound: &mut Option<Box<Expr>>| bound.as_mut().map(|bound| self.expr(bound, expect)).transpose();
                (bound(start)?, bound(end)?)
            }
        };
        let inclusive = matches!(range.limits, RangeLimits::Closed(_));
        let node = self.node(span, format_args!("Range({}, {}, {inclusive})", Maybe(start), Maybe(end)));
        let exact = [start, end].into_iter().flatten().find_map(|bound| self.seen(bound).basic());
        Ok(self.typed(node, Seen::Range(exact)))
    }

    fn cast(&mut self, expr: &mut Expr) -> syn::Result<NodeId> {
        let ends = Ends::of(expr);
        let Expr::Cast(cast) = expr else { unreachable!("dispatched by kind") };
        if !self.is_library() && is_scalar_type(&cast.ty) && self.may_have_other_width(&cast.expr) {
            let seen = self.declared.sight.of_type(&cast.ty);
            *expr = Expr::Verbatim(quote_spanned!(ends.first=> (#expr)));
            let node = self.constant(expr, "")?;
            return Ok(self.typed(node, seen));
        }
        if type_ident(&cast.ty).is_some_and(|name| self.transient.contains(name)) {
            return self.expr(&mut cast.expr, Expect::Unknown);
        }
        let to_integer = is_scalar_type(&cast.ty) && type_ident(&cast.ty).is_some_and(|name| name != "f32");
        // A literal takes its type from the cast, which a witness around it would hide.
        let typed = literal::under_cast(&cast.expr).is_some_and(|inner| !(to_integer && literal::is_float(inner)));
        let is_closure = matches!(bare(&cast.expr), Expr::Closure(_));
        let value = self.expr(&mut cast.expr, if typed { Expect::Known } else { Expect::Unknown })?;
        if is_closure {
            // A cast would not pass its type on to the blocks around the closure.
            let (closure, ty) = (&cast.expr, &cast.ty);
            *cast.expr = ends.around(quote!(let __pointer: #ty = #closure; __pointer));
        }
        unsupported::check_type(&cast.ty, &self.declared)?;
        let seen = self.declared.sight.of_type(&cast.ty);
        if let (Expr::Path(path), Seen::Basic(_)) = (bare(&cast.expr), &seen)
            && let Some(variable) = self.variable(path)
        {
            self.scopes.cast(variable);
        }
        let ty = match &*cast.ty {
            ty if self.is_library() => self.library_type(ty),
            ty if self.lacks_description(ty) => self.probe_type(expr, ends),
            _ if let Seen::Basic(basic) = seen => self.basic_type(basic),
            ty => {
                let (fact, variable) = self.witness.infer();
                let probe = quote_spanned!(ty.span()=> #variable = __type::<#ty>(););
                self.probe(expr, ends, &[], None, |_| probe);
                fact
            }
        };
        let node = self.node(ends.first, format_args!("Cast({value}, {ty})"));
        Ok(self.typed(node, seen))
    }

    pub(super) fn library_type(&mut self, ty: &impl quote::ToTokens) -> FactId {
        self.witness.write(library::type_fact(ty.to_token_stream()))
    }
}

/// Whether a value is certain to be no reference, closure or iterator, nor an array of those.
fn is_plain_data(seen: &Seen) -> bool {
    match seen {
        Seen::Sequence(element) => is_plain_data(element),
        _ => seen.clone().uncoerced() != Seen::Nothing,
    }
}

/// Whether `referent` may be built with another type than is expected behind its `&`. No coercion starts from std's enums.
fn may_miss_hint(referent: &Expr) -> bool {
    match bare(referent) {
        Expr::Call(call) => !matches!(bare(&call.func), Expr::Path(path) if super::call::is_std_variant(path)),
        other => matches!(other, Expr::Struct(_) | Expr::Repeat(_)),
    }
}

/// Whether `expr` is a part of the place that it starts with.
fn is_projection(expr: &Expr) -> bool {
    match bare(expr) {
        Expr::Unary(unary) => matches!(unary.op, syn::UnOp::Deref(_)),
        inner => matches!(inner, Expr::Field(_) | Expr::Index(_)),
    }
}

/// The attributes of the kinds of expression that can be a statement or an element.
pub fn attributes(expr: &mut Expr) -> Option<&mut Vec<syn::Attribute>> {
    macro_rules! of {
        ($($kind:ident)*) => {
            match expr {
                $(Expr::$kind(inner) => Some(&mut inner.attrs),)*
                _ => None,
            }
        };
    }
    of!(Array Assign Binary Block Break Call Cast Closure Const Continue Field ForLoop Group If Index Lit Loop Macro Match
        MethodCall Paren Path Range Reference Repeat Return Struct Try Tuple Unary Unsafe While)
}
