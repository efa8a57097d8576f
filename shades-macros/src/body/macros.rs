//! The macros of std that a shader can use. Others are not expanded yet when `#[shader]` runs.

use super::tables::NodeId;
use super::{Expect, Lowering, refuse, rename_self};
use crate::{recovery, unsupported};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Macro, Pat, Token, parse_quote_spanned};

impl Lowering<'_> {
    pub(super) fn macro_call(&mut self, expr: &mut Expr, expect: Expect) -> syn::Result<NodeId> {
        let Expr::Macro(call) = expr else { unreachable!("dispatched by kind") };
        let name = call.mac.path.segments.last().expect("a path has a segment").ident.clone();
        let span = name.span();
        *expr = match name.to_string().as_str() {
            "cfg" => return self.constant(expr, ""),
            "panic" | "unreachable" | "todo" | "unimplemented" => {
                *expr = Expr::Verbatim(quote_spanned!(span=> (loop {})));
                return Ok(self.node(span, format_args!("Panic")));
            }
            // These leave nothing in a release build, but they stay in the copy: they take part in inference.
            "debug_assert" | "debug_assert_eq" | "debug_assert_ne" => {
                call.mac.tokens = rename_self(std::mem::take(&mut call.mac.tokens));
                return Ok(self.node(span, format_args!("Tuple(&[])")));
            }
            "assert" => {
                let [condition] = leading_arguments(&call.mac)?;
                parse_quote_spanned!(span=> { let _ = #condition; })
            }
            "assert_eq" | "assert_ne" => {
                let [left, right] = leading_arguments(&call.mac)?;
                parse_quote_spanned!(span=> { let _ = (#left) == (#right); })
            }
            "matches" => as_match.parse2(call.mac.tokens.clone())?,
            "print" | "println" | "eprint" | "eprintln" | "dbg" | "write" | "writeln" => {
                return refuse(
                    &call.mac.path,
                    "a shader cannot print; return the value, or write it to a storage buffer",
                );
            }
            "vec" => return refuse(&call.mac.path, unsupported::ALLOCATION),
            "format" => return refuse(&call.mac.path, unsupported::TEXT),
            recovery::BROKEN_BODY => return Err(recovery::left_to_rustc()),
            _ => {
                return refuse(
                    &call.mac.path,
                    "`#[shader]` cannot see through a macro; use a function, or let the macro write the whole `#[shader]` item",
                );
            }
        };
        self.expr(expr, expect)
    }
}

/// The arguments before the message.
fn leading_arguments<const N: usize>(call: &Macro) -> syn::Result<[Expr; N]> {
    let arguments = call.parse_body_with(syn::punctuated::Punctuated::<Expr, Token![,]>::parse_terminated)?;
    let leading: Vec<_> = arguments.into_iter().take(N).collect();
    leading.try_into().or_else(|_| refuse(call, "this macro needs more arguments"))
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
