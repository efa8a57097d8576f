//! The macros of std that a shader can use. Others are not expanded yet when `#[shader]` runs.

use super::tables::{NodeId, Packed};
use super::{Expect, Lowering, refuse, rename_self};
use crate::{names, recovery, unsupported};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Macro, Pat, Token};

const UNEXPANDED: &str =
    "`#[shader]` cannot see through a macro; use a function, or let the macro write the whole `#[shader]` item";

impl Lowering<'_> {
    pub(super) fn macro_call(&mut self, expr: &mut Expr, expect: Expect) -> syn::Result<NodeId> {
        let Expr::Macro(call) = expr else { unreachable!("dispatched by kind") };
        let name = call.mac.path.segments.last().expect("a path has a segment").ident.clone();
        let span = name.span();
        let is_own = match call.mac.path.get_ident() {
            Some(name) => self.declared.has_macro(name),
            None => !names::is_crate(&call.mac.path.segments[0].ident),
        };
        *expr = match name.to_string().as_str() {
            _ if is_own && name != recovery::BROKEN_BODY => return refuse(&call.mac.path, UNEXPANDED),
            "cfg" => return self.constant(expr, ""),
            "panic" | "unreachable" | "todo" | "unimplemented" => {
                let message = message(&call.mac, &arguments(&call.mac, 0)?);
                *expr = Expr::Verbatim(quote_spanned!(span=> ({ #message loop {} })));
                return Ok(self.node(span, format_args!("Panic")));
            }
            "assert" | "debug_assert" => return self.assertion(expr, &name, 1),
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => return self.assertion(expr, &name, 2),
            "matches" => as_match.parse2(recovery::enclose_open_ranges(call.mac.tokens.clone()))?,
            "print" | "println" | "eprint" | "eprintln" | "dbg" | "write" | "writeln" => {
                return refuse(
                    &call.mac.path,
                    "a shader cannot print; return the value, or write it to a storage buffer",
                );
            }
            "vec" => return refuse(&call.mac.path, unsupported::ALLOCATION),
            "format" => return refuse(&call.mac.path, unsupported::TEXT),
            recovery::BROKEN_BODY => return Err(recovery::left_to_rustc()),
            _ => return refuse(&call.mac.path, UNEXPANDED),
        };
        self.expr(expr, expect)
    }

    /// What is left is the effects of the `count` arguments before the message, and of a `debug_` form nothing.
    ///
    /// The macro stays in the copy: it takes part in inference, and rustc words a mistake in it as in the original.
    fn assertion(&mut self, expr: &mut Expr, name: &Ident, count: usize) -> syn::Result<NodeId> {
        let Expr::Macro(call) = expr else { unreachable!("dispatched by kind") };
        let (mut tested, mut effects) = (arguments(&call.mac, count)?, Vec::new());
        let message = message(&call.mac, &tested.split_off(count));
        if name.to_string().starts_with("debug_") {
            call.mac.tokens = rename_self(quote!(#(#tested),*));
        } else {
            for each in &mut tested {
                effects.push(self.expr(each, if count == 1 { Expect::Literal } else { Expect::Unknown })?);
            }
            call.mac.tokens = quote!(#(#tested),*);
        }
        *expr = Expr::Verbatim(quote_spanned!(name.span()=> ({ #call; #message })));
        let ignored = self.tables.pattern(format_args!("Wild"));
        let effects: Vec<_> =
            effects.into_iter().map(|value| self.packed(name.span(), Packed::Let(ignored, value))).collect();
        Ok(self.packed(name.span(), Packed::Block(&effects, false)))
    }
}

/// The arguments, without the names that those of a message may have.
fn arguments(call: &Macro, at_least: usize) -> syn::Result<Vec<Expr>> {
    let argument = |input: ParseStream| {
        if input.peek(Ident::peek_any) && input.peek2(Token![=]) && !input.peek2(Token![==]) {
            _ = (Ident::parse_any(input)?, input.parse::<Token![=]>()?);
        }
        input.parse()
    };
    let list = |input: ParseStream| input.parse_terminated(argument, Token![,]);
    let arguments = call
        .parse_body_with(list)
        .or_else(|error| list.parse2(recovery::enclose_open_ranges(call.tokens.clone())).map_err(|_| error))?;
    if arguments.len() < at_least { Err(recovery::left_to_rustc()) } else { Ok(arguments.into_iter().collect()) }
}

/// Statements with the arguments of a message. They never run, but may give a variable its type.
fn message(call: &Macro, arguments: &[Expr]) -> TokenStream {
    // The text itself may mention `self`, which the copy has under another name. It matters if it takes a width from a variable.
    let text = arguments.first().map(|text| quote!(#text).to_string()).unwrap_or_default();
    if (text.contains('$') || text.contains(".*")) && !text.contains("{self") {
        return rename_self(quote!(if false { #call; }));
    }
    let values = arguments.iter().skip(1);
    rename_self(quote!(#(let _ = &(#values);)*))
}

fn as_match(input: ParseStream) -> syn::Result<Expr> {
    let (value, _) = (input.parse::<Expr>()?, input.parse::<Token![,]>()?);
    let pattern = Pat::parse_multi_with_leading_vert(input)?;
    let guard = input.parse::<Option<Token![if]>>()?.map(|_| input.parse::<Expr>()).transpose()?;
    input.parse::<Option<Token![,]>>()?;
    let guard = guard.map(|guard| quote!(if #guard));
    syn::parse2(
        quote_spanned!(crate::tokens::first_span(&value)=> (match (#value) { #pattern #guard => true, _ => false })),
    )
}
