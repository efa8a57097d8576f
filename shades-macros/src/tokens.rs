//! Small questions about syntax, and edits to it.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::{Attribute, BinOp, Expr, Member, Type};

/// The first and last token of an expression. Stable Rust cannot join them into one span.
#[derive(Clone, Copy)]
pub struct Ends {
    pub first: Span,
    pub last: Span,
}

impl Ends {
    pub fn of(expr: &Expr) -> Self {
        Self { first: first_span(expr), last: last_span(expr) }
    }

    pub fn of_operator(operator: &BinOp) -> Self {
        macro_rules! ends {
            ($($kind:ident)*) => {
                match operator {
                    $(BinOp::$kind(symbol) => Self { first: symbol.spans[0], last: symbol.spans[symbol.spans.len() - 1] },)*
                    other => Self::of_tokens(other),
                }
            };
        }
        ends!(Add Sub Mul Div Lt Gt AddAssign MulAssign)
    }

    pub fn of_tokens(tokens: &impl ToTokens) -> Self {
        let mut tokens = tokens.to_token_stream().into_iter();
        let first = tokens.next().unwrap_or_else(|| Ident::new("_", Span::call_site()).into());
        match (first.span(), tokens.last().unwrap_or(first)) {
            (first, TokenTree::Group(last)) => Self { first, last: last.span_close() },
            (first, last) => Self { first, last: last.span() },
        }
    }

    /// An expression with these ends that runs `statements`.
    ///
    /// rustc reports a mistake around it exactly as around the original, and prints it only once.
    pub fn around(self, statements: TokenStream) -> Expr {
        self.first_of(quote_spanned!(self.first=> { #statements },))
    }

    /// A place for what `reference` refers to.
    pub fn dereferenced(self, reference: &Expr) -> Expr {
        Expr::Verbatim(quote_spanned!(self.first=> (*#reference)))
    }

    /// An expression with these ends for the first of a tuple's `elements`.
    pub fn first_of(self, elements: TokenStream) -> Expr {
        let tuple = quote_spanned!(self.first=> (#elements));
        let index = syn::Index { index: 0, span: self.last };
        Expr::Verbatim(quote_spanned!(self.last=> #tuple.#index))
    }
}

pub fn first_span(expr: &Expr) -> Span {
    match expr {
        Expr::Assign(assign) => first_span(&assign.left),
        Expr::Binary(binary) => first_span(&binary.left),
        Expr::Call(call) => first_span(&call.func),
        Expr::Cast(cast) => first_span(&cast.expr),
        Expr::Field(field) => first_span(&field.base),
        Expr::Index(index) => first_span(&index.expr),
        Expr::MethodCall(call) => first_span(&call.receiver),
        Expr::Try(attempt) => first_span(&attempt.expr),
        Expr::Group(group) => first_span(&group.expr),
        Expr::Lit(literal) => literal.lit.span(),
        Expr::Paren(paren) => paren.paren_token.span.open(),
        Expr::Array(array) => array.bracket_token.span.open(),
        Expr::Tuple(tuple) => tuple.paren_token.span.open(),
        Expr::Block(block) if block.label.is_none() => block.block.brace_token.span.open(),
        Expr::If(branch) => branch.if_token.span,
        Expr::Match(choice) => choice.match_token.span,
        Expr::ForLoop(each) if each.label.is_none() => each.for_token.span,
        Expr::While(repeat) if repeat.label.is_none() => repeat.while_token.span,
        Expr::Path(path) if path.qself.is_none() && path.path.leading_colon.is_none() => {
            path.path.segments[0].ident.span()
        }
        other => Ends::of_tokens(other).first,
    }
}

fn last_span(expr: &Expr) -> Span {
    match expr {
        Expr::Assign(assign) => last_span(&assign.right),
        Expr::Binary(binary) => last_span(&binary.right),
        Expr::Unary(unary) => last_span(&unary.expr),
        Expr::Group(group) => last_span(&group.expr),
        Expr::Call(call) => call.paren_token.span.close(),
        Expr::MethodCall(call) => call.paren_token.span.close(),
        Expr::Paren(paren) => paren.paren_token.span.close(),
        Expr::Index(index) => index.bracket_token.span.close(),
        Expr::Field(field) => member_span(&field.member),
        Expr::Path(path) if let Some(name) = path.path.get_ident() => name.span(),
        Expr::Lit(literal) => literal.lit.span(),
        other => Ends::of_tokens(other).last,
    }
}

pub fn member_span(member: &Member) -> Span {
    match member {
        Member::Named(name) => name.span(),
        Member::Unnamed(index) => index.span,
    }
}

/// Looks through parentheses and the invisible groups of `macro_rules!`.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(paren) => bare(&paren.expr),
        Expr::Group(group) => bare(&group.expr),
        other => other,
    }
}

pub fn bare_mut(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Paren(paren) => bare_mut(&mut paren.expr),
        Expr::Group(group) => bare_mut(&mut group.expr),
        other => other,
    }
}

pub fn bare_type(ty: &Type) -> &Type {
    match ty {
        Type::Paren(paren) => bare_type(&paren.elem),
        Type::Group(group) => bare_type(&group.elem),
        other => other,
    }
}

/// The type's name, if it is a single identifier.
pub fn type_ident(ty: &Type) -> Option<&Ident> {
    match bare_type(ty) {
        Type::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

/// A name as a string literal for the graph, without `r#`.
pub fn quoted(name: &Ident) -> String {
    format!("\"{}\"", syn::ext::IdentExt::unraw(name))
}

pub fn member_name(member: &Member) -> String {
    match member {
        Member::Named(name) => syn::ext::IdentExt::unraw(name).to_string(),
        Member::Unnamed(index) => index.index.to_string(),
    }
}

pub fn quoted_member(member: &Member) -> String {
    format!("\"{}\"", member_name(member))
}

/// The tokens of `text`, which holds none of the user's.
pub fn parse(text: &str) -> TokenStream {
    // Cargo does not optimise a macro, so rustc's lexer is much quicker than proc-macro2's, and than `quote!`.
    text.parse::<proc_macro::TokenStream>().expect("the macro's own text is well formed").into()
}

/// Makes [`moved_to`] leave the spans of `tokens` alone.
pub fn pinned(tokens: TokenStream) -> TokenStream {
    Group::new(Delimiter::None, tokens).into_token_stream()
}

/// `tokens`, all with the position and hygiene of `span`.
pub fn moved_to(span: Span, tokens: TokenStream) -> TokenStream {
    // rustc's own types, which are optimised.
    fn moved(span: proc_macro::Span, tokens: proc_macro::TokenStream) -> proc_macro::TokenStream {
        let place = |mut token| {
            if let proc_macro::TokenTree::Group(group) = &mut token
                && group.delimiter() != proc_macro::Delimiter::None
            {
                *group = proc_macro::Group::new(group.delimiter(), moved(span, group.stream()));
            }
            token.set_span(span);
            token
        };
        tokens.into_iter().map(place).collect()
    }
    moved(span.unwrap(), tokens.into()).into()
}

pub fn line(span: Span) -> u32 {
    span.unwrap().line() as u32
}

/// Whether any identifier in `tokens` passes the test.
pub fn mentions(tokens: TokenStream, test: &impl Fn(&Ident) -> bool) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Ident(name) => test(&name),
        TokenTree::Group(group) => mentions(group.stream(), test),
        _ => false,
    })
}

/// A name that is followed by arguments.
pub struct Call {
    pub name: Ident,
    pub is_method: bool,
    /// The name before its `.` or `::`.
    pub owner: Option<Ident>,
}

/// What `tokens` call, as far as their spelling shows.
pub fn calls(tokens: TokenStream) -> Vec<Call> {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let is = |token: Option<&TokenTree>, mark| matches!(token, Some(TokenTree::Punct(it)) if it.as_char() == mark);
    let mut found = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let (before, after) = (|count| tokens.get(index.checked_sub(count)?), |count| tokens.get(index + count));
        let has_arguments = matches!(after(1), Some(TokenTree::Group(it)) if it.delimiter() == proc_macro2::Delimiter::Parenthesis)
            || (is(after(1), ':') && is(after(2), ':') && is(after(3), '<'));
        match token {
            TokenTree::Group(group) => found.append(&mut calls(group.stream())),
            TokenTree::Ident(name) if has_arguments => {
                let is_method = is(before(1), '.') && !is(before(2), '.');
                let owner =
                    if is_method { before(2) } else { before(3).filter(|_| is(before(1), ':') && is(before(2), ':')) };
                let owner = if let Some(TokenTree::Ident(owner)) = owner { Some(owner.clone()) } else { None };
                found.push(Call { name: name.clone(), is_method, owner });
            }
            _ => {}
        }
    }
    found
}

/// Rewrites `tokens`. At each position `rule` may give a replacement and the number of tokens it replaces.
pub fn replace(tokens: TokenStream, rule: &impl Fn(&[TokenTree]) -> Option<(TokenStream, usize)>) -> TokenStream {
    let tokens: Vec<_> = tokens.into_iter().collect();
    let (mut rest, mut output) = (tokens.as_slice(), TokenStream::new());
    while let Some(token) = rest.first() {
        let (replacement, length) = rule(rest).unwrap_or_else(|| match token {
            TokenTree::Group(group) => {
                let mut rewritten = Group::new(group.delimiter(), replace(group.stream(), rule));
                rewritten.set_span(group.span());
                (rewritten.into_token_stream(), 1)
            }
            other => (other.to_token_stream(), 1),
        });
        output.extend(replacement);
        rest = &rest[length..];
    }
    output
}

/// Removes the attributes called `name` and returns them.
pub fn take_attributes(attributes: &mut Vec<Attribute>, name: &str) -> Vec<Attribute> {
    attributes
        .extract_if(.., |attribute| attribute.path().segments.last().is_some_and(|last| last.ident == name))
        .collect()
}

/// The `#[cfg]` attributes of an item, which the items beside it must share.
pub fn conditions(attributes: &[Attribute]) -> TokenStream {
    attributes.iter().filter(|attribute| attribute.path().is_ident("cfg")).map(ToTokens::to_token_stream).collect()
}

/// Refuses a `#[cfg]` in a place where the graph could not follow it.
pub fn refuse_conditions(attributes: &[Attribute]) -> syn::Result<()> {
    match attributes.iter().find(|attribute| attribute.path().is_ident("cfg")) {
        Some(attribute) => Err(syn::Error::new_spanned(
            attribute,
            "`#[shader]` cannot follow a `#[cfg]` here; put it on a statement, or write `if cfg!(..)`",
        )),
        None => Ok(()),
    }
}
