//! The arguments of `#[library(..)]`.

use crate::tokens::type_ident;
use syn::parse::{Parse, ParseStream};
use syn::punctuated::Punctuated;
use syn::{Generics, Token, Type};

/// The types whose methods a module's `pub` functions are.
pub struct Owners {
    pub(super) types: Punctuated<Owner, Token![,]>,
}

pub(super) struct Owner {
    /// Whether its methods come from a trait, and so do not hide a user's of the same name.
    pub from_trait: bool,
    pub generics: Option<Generics>,
    pub ty: Type,
}

impl Owner {
    pub fn is_blanket(&self) -> bool {
        self.generics.iter().flat_map(Generics::type_params).any(|param| type_ident(&self.ty) == Some(&param.ident))
    }
}

impl Parse for Owners {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let (mut types, mut from_trait) = (Punctuated::<Owner, _>::parse_terminated(input)?, false);
        // `trait` holds for all the types after it.
        for owner in &mut types {
            from_trait |= owner.from_trait;
            owner.from_trait = from_trait;
        }
        Ok(Self { types })
    }
}

impl Parse for Owner {
    fn parse(input: ParseStream) -> syn::Result<Self> {
        let from_trait = input.parse::<Option<Token![trait]>>()?.is_some();
        let generics = input.parse::<Option<Token![impl]>>()?.map(|_| input.parse()).transpose()?;
        Ok(Self { from_trait, generics, ty: input.parse()? })
    }
}
