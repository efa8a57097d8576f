//! Gives std's traits their own names back, by which their impls and bounds are recognised.

use super::imports::is_module_glob;
use super::{Declared, imports, item_name};
use crate::names;
use crate::std_traits::{Family, StdTrait};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use std::collections::BTreeSet;
use syn::{Item, Path, QSelf, Stmt, parse_quote};

impl Declared {
    /// Returns an item that still uses the imports.
    pub fn restore_trait_names(&self, item: &mut Item) -> Option<TokenStream> {
        let mut declarations = self.declarations.values().chain(self.outside.declarations.values());
        if declarations.all(|it| it.std_trait.is_none()) {
            return None;
        }
        let mut restore = Restore { declared: self, hidden: Vec::new(), has_glob: false, restored: BTreeSet::new() };
        restore.visit_item_mut(item);
        let (quiet, names) = (names::quiet(), restore.restored);
        let checks = names.iter().filter_map(|name| self.check_of_guess(name));
        (!names.is_empty()).then(|| quote!(#quiet const _: () = { #(use #names as _;)* #(#checks)* };))
    }

    fn renamed_trait(&self, name: &Ident) -> Option<StdTrait> {
        let guessed = || self.outside.declarations.get(&name.to_string()).filter(|_| !self.is_guess)?.std_trait;
        self.in_sight(name).std_trait.or_else(guessed)
    }

    /// Respelling changes the user's own item, so rustc must confirm a guess. Each bound must imply the other.
    fn check_of_guess(&self, name: &Ident) -> Option<TokenStream> {
        let known = self.renamed_trait(name).filter(|_| self.in_sight(name).std_trait.is_none())?;
        let (module, own) = (known.module(name.span()), Ident::new(known.name, name.span()));
        let operand = (known.has_operand() && known.family != Family::Ord).then(|| quote!(<__Operand>));
        // The error names one of the functions.
        Some(quote_spanned!(name.span()=> {
            fn write_the_path_of_this_trait<__T: #name #operand, __Operand>() {
                write_this_trait_with_its_path::<__T, __Operand>()
            }
            fn write_this_trait_with_its_path<__T: #module::#own #operand, __Operand>() {
                write_the_path_of_this_trait::<__T, __Operand>()
            }
        }))
    }
}

struct Restore<'a> {
    declared: &'a Declared,
    /// The names that the generics and blocks around the visited part declare.
    hidden: Vec<Ident>,
    /// Whether one of those blocks has a glob, which may bring any name.
    has_glob: bool,
    restored: BTreeSet<Ident>,
}

impl Restore<'_> {
    /// For a path that starts with a trait, if it starts with one of these.
    fn restore(&mut self, path: &mut Path) {
        let first = &mut path.segments[0];
        let is_in_scope = path.leading_colon.is_none() && !self.has_glob && !self.hidden.contains(&first.ident);
        if let Some(known) = self.declared.renamed_trait(&first.ident).filter(|_| is_in_scope) {
            self.restored.insert(first.ident.clone());
            first.ident = Ident::new(known.name, first.ident.span());
            let module = known.module(first.ident.span());
            *path = parse_quote!(#module::#path);
        }
    }

    /// Alone, the name would be that of a variant or type parameter which hides the trait.
    fn restore_owner(&mut self, qself: &mut Option<QSelf>, path: &mut Path) {
        let length = path.segments.len();
        if length > 1 {
            self.restore(path);
            qself.iter_mut().for_each(|qself| qself.position += path.segments.len() - length);
        }
    }
}

impl VisitMut for Restore<'_> {
    fn visit_item_mut(&mut self, item: &mut Item) {
        // A module's own names may hide these.
        if !matches!(item, Item::Mod(_)) {
            let outer = self.hidden.len();
            visit_mut::visit_item_mut(self, item);
            self.hidden.truncate(outer);
        }
    }

    fn visit_generics_mut(&mut self, generics: &mut syn::Generics) {
        self.hidden.extend(generics.type_params().map(|param| param.ident.clone()));
        visit_mut::visit_generics_mut(self, generics);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        let (outer, had_glob) = (self.hidden.len(), self.has_glob);
        for statement in &block.stmts {
            self.has_glob |= matches!(statement, Stmt::Item(item) if is_module_glob(item));
            match statement {
                Stmt::Item(Item::Use(import)) => self.hidden.extend(imports(import).iter().map(|it| it.name.clone())),
                Stmt::Item(item) => self.hidden.extend(item_name(item).cloned()),
                _ => {}
            }
        }
        visit_mut::visit_block_mut(self, block);
        self.has_glob = had_glob;
        self.hidden.truncate(outer);
    }

    fn visit_item_impl_mut(&mut self, block: &mut syn::ItemImpl) {
        visit_mut::visit_item_impl_mut(self, block);
        block.trait_.iter_mut().for_each(|(path, _)| self.restore(path));
    }

    fn visit_type_param_bound_mut(&mut self, bound: &mut syn::TypeParamBound) {
        visit_mut::visit_type_param_bound_mut(self, bound);
        if let syn::TypeParamBound::Trait(bound) = bound {
            self.restore(&mut bound.path);
        }
    }

    fn visit_expr_path_mut(&mut self, expr: &mut syn::ExprPath) {
        visit_mut::visit_expr_path_mut(self, expr);
        self.restore_owner(&mut expr.qself, &mut expr.path);
    }

    fn visit_type_path_mut(&mut self, ty: &mut syn::TypePath) {
        visit_mut::visit_type_path_mut(self, ty);
        self.restore_owner(&mut ty.qself, &mut ty.path);
    }
}
