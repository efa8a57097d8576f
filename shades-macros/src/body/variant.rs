//! Finds which variant a pattern or struct expression names.
//!
//! After `Enum::` a variant has its own name. Alone it may have been renamed on import, so the graph
//! gets a test that Rust runs on a sample of each variant.

use super::Lowering;
use crate::declared::Declared;
use crate::tokens::{Ends, mentions, quoted};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, Pat, Path, parse_quote};

/// A part of a pattern whose type a slot needs. In the pattern it stands as `marker @ part`.
pub struct Tie {
    marker: Ident,
    slot: Ident,
    /// The part without its subpatterns.
    shape: TokenStream,
}

impl Lowering<'_> {
    /// The `Which` of a path that needs no test. Before braces a name is looked up as a type, and otherwise as a value.
    pub(super) fn evident_variant(&self, path: &Path, is_struct: fn(&Declared, &Ident) -> bool) -> Option<String> {
        let mut names = path.segments.iter().rev().map(|segment| &segment.ident);
        let (last, prefix) = (names.next()?, names.next());
        match prefix {
            Some(prefix) if self.declared.is_type(prefix) => Some(format!("__Which::Named({})", quoted(last))),
            None if self.is_library() => Some(format!("__Which::Named({})", quoted(last))),
            None if is_struct(&self.declared, last) => Some("__Which::Only".to_owned()),
            _ => None,
        }
    }

    /// The `Which` of the variant that the pattern `shape` matches, and the slot to tie to its type.
    ///
    /// `constructor` is the path of a tuple variant.
    pub(super) fn tested_variant(
        &mut self,
        constructor: Option<&Path>,
        shape: &TokenStream,
        span: Span,
    ) -> (String, Ident) {
        // As an expression, a name that is not in scope would give a second error.
        let constructor = constructor.and_then(Path::get_ident).filter(|name| self.declared.may_import_variant(name));
        let unsampled = constructor.map_or(
            quote!(__None),
            |name| quote_spanned!(span=> __sampled(__type_of_it).__constructs(#name, __variant)),
        );
        let slot = self.witness.constant_slot(span);
        let test = self.reader(&quote_spanned! {span=>
            match __sampled(__type_of_it).__sample(__variant) { __Some(#shape) => __Some(true), __Some(_) => __Some(false), __None => #unsampled }
        });
        let fact = quote_spanned!(span=> __Fact::Sampled(&__sampler(__erased(#slot), |__type_of_it, __variant| #test)));
        (format!("__Which::Tested({})", self.witness.write(fact)), slot)
    }

    /// Asks for `slot` to be tied to the type of `part`, which has been lowered.
    pub(super) fn tie(&mut self, part: &mut Pat, shape: TokenStream, slot: Ident) {
        let marker = self.witness.temporary(slot.span());
        let Pat::Ident(mut marked) = parse_quote!(#marker) else { unreachable!("a name is a binding") };
        marked.subpat = Some((Default::default(), Box::new(part.clone())));
        *part = Pat::Ident(marked);
        self.ties.push(Tie { marker, slot, shape });
    }

    /// Takes the markers out of a whole pattern. Returns statements that tie their slots, given `__scrutinee`.
    pub(super) fn take_ties(&mut self, pattern: &mut Pat) -> TokenStream {
        let ties = std::mem::take(&mut self.ties);
        if ties.is_empty() {
            return TokenStream::new();
        }
        let tie = |Tie { marker, slot, shape }: &Tie| {
            let mut only = pattern.clone();
            Unmark { ties: &ties, except: Some(marker) }.visit_pat_mut(&mut only);
            // The part may be behind references, which the second `__tie` sheds.
            quote! {
                if let &(#only) = __scrutinee {
                    let __owner = __any();
                    if let #shape = __owner {}
                    __tie(#slot, &__owner);
                    __tie(#slot, &#marker);
                }
            }
        };
        let statements = ties.iter().map(tie).collect();
        Unmark { ties: &ties, except: None }.visit_pat_mut(pattern);
        statements
    }
}

/// Runs `ties` on a scrutinee, which stays a place.
pub fn tie_scrutinee(scrutinee: &mut Expr, ends: Ends, ties: TokenStream) {
    if !ties.is_empty() {
        let name = quote!(__scrutinee);
        let borrowed = ends.around(quote_spanned!(ends.first=> let #name = &(#scrutinee); #ties #name));
        // Without parentheses it keeps its ends, and so its place in rustc's messages.
        *scrutinee = Expr::Verbatim(quote_spanned!(ends.first=> *#borrowed));
    }
}

/// Removes markers. If one stays, it is the only `@` left, and of an `|` around it only its case can stay.
struct Unmark<'a> {
    ties: &'a [Tie],
    except: Option<&'a Ident>,
}

impl VisitMut for Unmark<'_> {
    fn visit_pat_mut(&mut self, pattern: &mut Pat) {
        let has_kept = |case: &&Pat| self.except.is_some_and(|kept| mentions(quote!(#case), &|name| name == kept));
        let inner = match pattern {
            Pat::Or(choice) => choice.cases.iter().find(has_kept),
            Pat::Ident(name) if Some(&name.ident) == self.except => return name.subpat = None,
            Pat::Ident(name) if self.except.is_some() || self.ties.iter().any(|tie| tie.marker == name.ident) => {
                name.subpat.as_ref().map(|(_, part)| &**part)
            }
            _ => None,
        };
        match inner.cloned() {
            Some(inner) => {
                *pattern = inner;
                self.visit_pat_mut(pattern);
            }
            None => visit_mut::visit_pat_mut(self, pattern),
        }
    }
}
