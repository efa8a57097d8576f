//! Keeps a mistake that rustc reports itself from causing further errors.

use crate::tokens::replace;
use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::Pat;
use syn::parse::{Parse, Parser};

/// The macro call that holds a body with a syntax error while its item is expanded.
pub const BROKEN_BODY: &str = "__broken_body";

const LEFT_TO_RUSTC: &str = "rustc reports this";

/// Gives up a function's graph without a word. Only for what rustc is certain to refuse.
pub fn left_to_rustc() -> syn::Error {
    syn::Error::new(Span::call_site(), LEFT_TO_RUSTC)
}

pub fn is_left_to_rustc(error: &syn::Error) -> bool {
    error.to_string() == LEFT_TO_RUSTC
}

/// Parses and expands `input`, even if some of its functions are half-written.
///
/// Their callers then still compile, and rust-analyzer goes on completing.
pub fn expand<T: Parse>(input: TokenStream, expand: impl FnOnce(T) -> TokenStream) -> TokenStream {
    if let Ok(parsed) = syn::parse2(input.clone()) {
        return expand(parsed);
    }
    match syn::parse2(hide_broken_bodies(enclose_open_ranges(input.clone()))) {
        Ok(parsed) => restore_broken_bodies(expand(parsed)),
        Err(_) => input,
    }
}

/// Writes `[(..0), _]` for `[..0, _]`, which rustc takes as a pattern and syn does not. An index means the same either way.
pub fn enclose_open_ranges(tokens: TokenStream) -> TokenStream {
    let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(mark) if mark.as_char() == ',');
    let enclose = |element: &[TokenTree]| {
        let (element, comma) = element.split_at(element.len() - usize::from(element.last().is_some_and(is_comma)));
        let element = enclose_open_ranges(element.iter().cloned().collect());
        match Pat::parse_single.parse2(element.clone()) {
            Ok(Pat::Range(range)) if range.start.is_none() => quote!((#element) #(#comma)*),
            _ => quote!(#element #(#comma)*),
        }
    };
    replace(tokens, &|rest| match &rest[0] {
        TokenTree::Group(list) if list.delimiter() == Delimiter::Bracket => {
            let elements: Vec<_> = list.stream().into_iter().collect();
            let mut enclosed =
                Group::new(Delimiter::Bracket, elements.split_inclusive(is_comma).map(enclose).collect());
            enclosed.set_span(list.span());
            Some((enclosed.into_token_stream(), 1))
        }
        _ => None,
    })
}

fn hide_broken_bodies(tokens: TokenStream) -> TokenStream {
    let mut in_signature = false;
    let hide = |token: TokenTree| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => {
            let (stream, marker) = (group.stream(), Ident::new(BROKEN_BODY, Span::call_site()));
            let stream = if !std::mem::take(&mut in_signature) {
                hide_broken_bodies(stream)
            } else if syn::parse2::<syn::Block>(group.to_token_stream()).is_ok() {
                stream
            } else {
                quote!(#marker! { #stream })
            };
            let mut hidden = Group::new(Delimiter::Brace, stream);
            hidden.set_span(group.span());
            hidden.into()
        }
        other => {
            in_signature |= matches!(&other, TokenTree::Ident(keyword) if keyword == "fn");
            other
        }
    };
    tokens.into_iter().map(hide).collect()
}

fn restore_broken_bodies(tokens: TokenStream) -> TokenStream {
    replace(tokens, &|rest| match rest {
        [TokenTree::Ident(marker), _, TokenTree::Group(body), ..] if marker == BROKEN_BODY => Some((body.stream(), 3)),
        _ => None,
    })
}
