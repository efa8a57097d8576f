//! Keeps the precedence of the `$expression`s of a `macro_rules!`.
//!
//! They arrive in invisible brackets, which rustc ignores in a procedural macro's output:
//! with `a + b` for `$sum`, the CPU would compute `$sum * c` as `a + b * c`.

use crate::tokens::replace;
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};
use quote::quote;
use syn::{Expr, Item, Macro};

pub fn keep_precedence(item: &mut Item) {
    Fragments.visit_item_mut(item);
}

struct Fragments;

impl VisitMut for Fragments {
    /// Without the brackets, syn prints parentheses wherever they are needed.
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        while let Expr::Group(group) = expr {
            *expr = std::mem::replace(&mut group.expr, Expr::PLACEHOLDER);
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_macro_mut(&mut self, call: &mut Macro) {
        call.tokens = parenthesise(std::mem::take(&mut call.tokens));
    }
}

fn parenthesise(tokens: TokenStream) -> TokenStream {
    replace(tokens, &|rest| match &rest[0] {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            // Elsewhere `-1` may be the bound of a range pattern, which takes no parentheses.
            let has_suffix = match rest.get(1) {
                Some(TokenTree::Punct(next)) => {
                    next.as_char() == '?' || (next.as_char() == '.' && next.spacing() == Spacing::Alone)
                }
                Some(TokenTree::Group(next)) => matches!(next.delimiter(), Delimiter::Bracket | Delimiter::Parenthesis),
                _ => false,
            };
            let is_operation = match syn::parse2(group.stream()) {
                Ok(Expr::Binary(_) | Expr::Cast(_)) => true,
                Ok(Expr::Unary(_) | Expr::Reference(_) | Expr::Range(_) | Expr::Closure(_) | Expr::Lit(_)) => {
                    has_suffix
                }
                _ => false,
            };
            is_operation.then(|| parenthesise(group.stream())).map(|inner| (quote!((#inner)), 1))
        }
        _ => None,
    })
}
