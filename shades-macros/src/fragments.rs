//! Keeps the grouping of the `$fragment`s of a `macro_rules!`.
//!
//! They arrive in invisible brackets, which rustc ignores in a procedural macro's output:
//! with `a + b` for `$sum`, the CPU would compute `$sum * c` as `a + b * c`.

use crate::body::is_compound;
use crate::tokens::replace;
use crate::visit_mut::{self, VisitMut};
use proc_macro::TokenTree as Raw;
use proc_macro2::{Delimiter, Group, Spacing, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::Parser;
use syn::{Expr, Item, Macro, Pat, Type, parse_quote};

/// Spells out the brackets of patterns and the ends of statements, which syn would not see either.
pub fn delimit(input: &proc_macro::TokenStream) -> TokenStream {
    fn has_fragment(tokens: proc_macro::TokenStream) -> bool {
        tokens.into_iter().any(|token| {
            matches!(token, Raw::Group(it) if it.delimiter() == proc_macro::Delimiter::None || has_fragment(it.stream()))
        })
    }
    let tokens = input.clone().into();
    if has_fragment(input.clone()) { delimited(tokens, Within::Other) } else { tokens }
}

/// Does the same for expressions and types, once they are parsed.
pub fn keep_precedence(item: &mut Item) {
    Fragments.visit_item_mut(item);
}

#[derive(PartialEq)]
enum Within {
    /// Braces that are not a macro call's.
    Braces,
    Other,
}

fn delimited(tokens: TokenStream, around: Within) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let has_arms = tokens.windows(2).any(|pair| is_mark(pair.first(), '=') && is_mark(pair.last(), '>'));
    let has_statements = around == Within::Braces && !has_arms;
    let (mut output, mut starts_statement) = (TokenStream::new(), has_statements);
    for (index, token) in tokens.iter().enumerate() {
        let (last, next) = (tokens.get(index.wrapping_sub(1)), tokens.get(index + 1));
        let is_attribute = starts_statement && (is_mark(Some(token), '#') || is_mark(last, '#'));
        let TokenTree::Group(group) = token else {
            starts_statement = has_statements && (is_attribute || is_mark(Some(token), ';'));
            token.to_tokens(&mut output);
            continue;
        };
        let is_block = group.delimiter() == Delimiter::Brace && !ends_with_macro_name(&tokens[..index]);
        let inner = delimited(group.stream(), if is_block { Within::Braces } else { Within::Other });
        let is_fragment = group.delimiter() == Delimiter::None;
        let starts_arm = is_mark(last, '>') && is_mark(tokens.get(index.wrapping_sub(2)), '=');
        let ends_itself = is_fragment && (starts_statement || starts_arm) && is_block_like(&inner);
        let is_statement = is_fragment && starts_statement && is_whole_statement(&inner, next);
        starts_statement = has_statements && (is_attribute || is_statement || ends_item(token));
        if ends_itself {
            output.extend(inner);
        } else if is_statement {
            output.extend(inner.into_iter().chain(if is_mark(next, ';') { quote!() } else { quote!(;) }));
        } else if is_fragment && needs_parentheses(&inner, last, next) {
            output.extend(quote!((#inner)));
        } else {
            let mut same = Group::new(group.delimiter(), inner);
            same.set_span(group.span());
            same.to_tokens(&mut output);
        }
    }
    output
}

fn is_mark(token: Option<&TokenTree>, mark: char) -> bool {
    matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == mark)
}

fn is_word(token: Option<&TokenTree>, word: &str) -> bool {
    matches!(token, Some(TokenTree::Ident(it)) if it == word)
}

fn ends_with_macro_name(tokens: &[TokenTree]) -> bool {
    matches!(tokens, [.., name, bang] if is_mark(Some(bang), '!') && syn::parse2::<syn::Ident>(name.to_token_stream()).is_ok())
}

/// Whether `fragment` ends a statement or an arm without a `;` or `,`. syn sees that only outside the brackets.
fn is_block_like(fragment: &TokenStream) -> bool {
    use Expr::*;
    matches!(
        syn::parse2(fragment.clone()),
        Ok(Block(_) | Const(_) | ForLoop(_) | If(_) | Loop(_) | Match(_) | Unsafe(_) | While(_))
    )
}

fn ends_item(token: &TokenTree) -> bool {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => {
            group.stream().into_iter().last().is_some_and(|last| ends_item(&last))
        }
        TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
        _ => is_mark(Some(token), ';'),
    }
}

/// Whether `fragment` is a `$statement`, which needs no `;`. Of an expression, that shows only in what comes `next`.
fn is_whole_statement(fragment: &TokenStream, next: Option<&TokenTree>) -> bool {
    match syn::parse2(fragment.clone()) {
        Ok(Expr::Path(_) | Expr::Lit(_)) => false,
        Ok(Expr::Let(_)) | Err(_) => matches!(syn::parse2(quote!(#fragment;)), Ok(syn::Stmt::Local(_))),
        // It gives `()`, which cannot be called, indexed or computed with.
        Ok(expr) if is_assignment(&expr) && starts_operand(next) => true,
        Ok(_) => match next {
            Some(TokenTree::Group(next)) => matches!(next.delimiter(), Delimiter::Brace | Delimiter::None),
            Some(TokenTree::Ident(word)) => word != "as" && word != "else",
            Some(TokenTree::Literal(_)) => true,
            _ => is_mark(next, '\'') || is_mark(next, '#'),
        },
    }
}

fn is_assignment(expr: &Expr) -> bool {
    matches!(expr, Expr::Assign(_)) || matches!(expr, Expr::Binary(binary) if is_compound(&binary.op))
}

fn starts_operand(token: Option<&TokenTree>) -> bool {
    matches!(token, Some(TokenTree::Group(_))) || "*-!&|".chars().any(|mark| is_mark(token, mark))
}

fn needs_parentheses(fragment: &TokenStream, last: Option<&TokenTree>, next: Option<&TokenTree>) -> bool {
    match Pat::parse_multi_with_leading_vert.parse2(fragment.clone()) {
        Ok(Pat::Or(_)) => true,
        Ok(Pat::Range(_)) => is_mark(last, '&') || is_word(last, "mut"),
        Ok(Pat::Ident(binding)) if binding.mutability.is_some() => is_mark(last, '&'),
        // In `x as $number < y`, the `<` would open generic arguments.
        _ => is_word(last, "as") && is_mark(next, '<'),
    }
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

    fn visit_type_mut(&mut self, ty: &mut Type) {
        if let Type::Group(group) = ty
            && let Type::ImplTrait(anonymous) = &*group.elem
            && anonymous.bounds.len() > 1
        {
            *ty = parse_quote!((#anonymous));
        }
        visit_mut::visit_type_mut(self, ty);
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
