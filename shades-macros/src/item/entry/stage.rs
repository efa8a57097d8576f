//! The argument of `#[shader(..)]`.

use proc_macro2::Ident;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Expr, Token};

pub enum Stage {
    Vertex,
    Fragment,
    Compute(Ident, Vec<Expr>),
}

impl Parse for Stage {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let name: Ident = input.parse()?;
        match name.to_string().as_str() {
            "vertex" => Ok(Self::Vertex),
            "fragment" => Ok(Self::Fragment),
            "compute" if input.peek(syn::token::Paren) => {
                let sizes;
                syn::parenthesized!(sizes in input);
                let sizes: Vec<_> = Punctuated::<Expr, Token![,]>::parse_terminated(&sizes)?.into_iter().collect();
                match sizes.len() {
                    1..=3 => Ok(Self::Compute(name, sizes)),
                    _ => Err(syn::Error::new(name.span(), "a workgroup has one, two or three dimensions")),
                }
            }
            "compute" => {
                Err(syn::Error::new(name.span(), "give the workgroup's size, as in `compute(64)` or `compute(8, 8)`"))
            }
            _ => Err(syn::Error::new(name.span(), "the stages are `vertex`, `fragment` and `compute(size)`")),
        }
    }
}
