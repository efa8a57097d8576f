//! Patterns, and the variables that they declare.

use super::path::{constant_name, last_ident};
use super::scope::VariableId;
use super::tables::{List, Maybe, NodeId, PatternId};
use super::{Lowering, literal, refuse};
use crate::declared::Declared;
use crate::names::{is_capitalised, is_screaming};
use crate::tokens::{quoted_member, refuse_conditions};
use crate::visit_mut::{self, VisitMut};
use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, ExprPath, Pat, PatIdent, Path, RangeLimits, Token, parse_quote};

/// A guard is copied for each alternative of its pattern.
const MAX_ALTERNATIVES: usize = 64;

#[derive(Clone, Copy, PartialEq)]
pub enum Refutability {
    /// Every name binds.
    Irrefutable,
    /// A capitalised name is a constant or variant, unless nothing can have declared it.
    Refutable,
}

#[derive(Clone, Copy)]
struct Context {
    refutability: Refutability,
    /// Variables from here on belong to this pattern, so the alternatives of `|` share them.
    first_binding: VariableId,
    /// Whether this is inside an `|`, whose cases need not be irrefutable.
    has_choice: bool,
}

impl Lowering<'_> {
    /// Adds to `ties` what must run on the scrutinee.
    pub(super) fn pattern(
        &mut self,
        pattern: &mut Pat,
        refutability: Refutability,
        ties: &mut TokenStream,
    ) -> syn::Result<PatternId> {
        self.whole_pattern(
            pattern,
            Context { refutability, first_binding: self.scopes.next_id(), has_choice: false },
            ties,
        )
    }

    /// The pattern of a parameter or `for`, whose scrutinee is no expression.
    pub(super) fn lone_pattern(&mut self, pattern: &mut Pat) -> syn::Result<PatternId> {
        let mut ties = TokenStream::new();
        let id = self.pattern(pattern, Refutability::Irrefutable, &mut ties)?;
        if ties.is_empty() {
            Ok(id)
        } else {
            refuse(pattern, "in a shader, write these variants as `Enum::Variant`, or move the pattern to a `let`")
        }
    }

    /// One of the [`alternatives`] of a pattern that has declared its variables.
    pub(super) fn alternative(
        &mut self,
        pattern: &mut Pat,
        first_binding: VariableId,
        ties: &mut TokenStream,
    ) -> syn::Result<PatternId> {
        self.whole_pattern(
            pattern,
            Context { refutability: Refutability::Refutable, first_binding, has_choice: true },
            ties,
        )
    }

    fn whole_pattern(&mut self, pattern: &mut Pat, context: Context, ties: &mut TokenStream) -> syn::Result<PatternId> {
        let id = self.subpattern(pattern, context)?;
        ties.extend(self.take_ties(pattern));
        Ok(id)
    }

    /// Declares the names of a `let` that has no value yet.
    pub(super) fn declare_bindings(&mut self, pattern: &mut Pat) -> syn::Result<Vec<(Ident, VariableId)>> {
        struct Names(Vec<Ident>);
        impl VisitMut for Names {
            fn visit_pat_ident_mut(&mut self, binding: &mut PatIdent) {
                self.0.push(binding.ident.clone());
            }
        }
        let mut names = Names(Vec::new());
        names.visit_pat_mut(pattern);
        names.0.into_iter().map(|name| self.scopes.declare(&name).map(|id| (name, id))).collect()
    }

    fn subpattern(&mut self, pattern: &mut Pat, context: Context) -> syn::Result<PatternId> {
        let text = match pattern {
            Pat::Paren(paren) => return self.subpattern(&mut paren.pat, context),
            Pat::Type(typed) => {
                crate::unsupported::check_type(&typed.ty, &self.declared)?;
                return self.subpattern(&mut typed.pat, context);
            }
            Pat::Wild(_) | Pat::Rest(_) => "Wild".to_owned(),
            Pat::Ident(name) if self.is_constant(name, context) => {
                let name = name.ident.clone();
                self.path_pattern(pattern, &parse_quote!(#name))
            }
            Pat::Ident(binding) => return self.binding(binding, context),
            Pat::Path(path) => {
                let path = path.clone();
                self.path_pattern(pattern, &path)
            }
            Pat::Lit(value) => format!("Equals({})", self.literal_node(&value.lit, false, value.lit.span())?),
            Pat::Range(range) => {
                let (start, end) = (self.bound(range.start.as_deref())?, self.bound(range.end.as_deref())?);
                format!("Range({}, {}, {})", Maybe(start), Maybe(end), matches!(range.limits, RangeLimits::Closed(_)))
            }
            Pat::Or(choice) => {
                let cases =
                    choice.cases.iter_mut().map(|case| self.subpattern(case, Context { has_choice: true, ..context }));
                format!("Or({})", List(&cases.collect::<syn::Result<Vec<_>>>()?))
            }
            Pat::Reference(reference) => format!("Deref({})", self.subpattern(&mut reference.pat, context)?),
            Pat::Tuple(tuple) => {
                let (before, _, after) = self.elements(&mut tuple.elems, context)?;
                format!("Tuple(__Which::Only, {}, {})", List(&before), List(&after))
            }
            Pat::TupleStruct(tuple) => {
                let (before, _, after) = self.elements(&mut tuple.elems, context)?;
                let (path, span) = (tuple.path.clone(), tuple.paren_token.span.join());
                format!(
                    "Tuple({}, {}, {})",
                    self.variant(pattern, &path, quote_spanned!(span=> #path(..)), context),
                    List(&before),
                    List(&after)
                )
            }
            Pat::Slice(slice) => {
                let (before, rest, after) = self.elements(&mut slice.elems, context)?;
                format!("Slice({}, {}, {})", List(&before), Maybe(rest), List(&after))
            }
            Pat::Struct(record) => {
                let mut fields = Vec::new();
                for field in &mut record.fields {
                    refuse_conditions(&field.attrs)?;
                    field.colon_token.get_or_insert_default();
                    fields.push(format!(
                        "({}, {})",
                        quoted_member(&field.member),
                        self.subpattern(&mut field.pat, context)?
                    ));
                }
                let (path, span) = (record.path.clone(), record.brace_token.span.join());
                format!(
                    "Struct({}, {})",
                    self.variant(pattern, &path, quote_spanned!(span=> #path { .. }), context),
                    List(&fields)
                )
            }
            Pat::Macro(_) => return refuse(pattern, "`#[shader]` cannot see through a macro; write the pattern out"),
            _ => return refuse(pattern, "a shader cannot contain this kind of pattern"),
        };
        Ok(self.tables.pattern(format_args!("{text}")))
    }

    fn binding(&mut self, binding: &mut PatIdent, context: Context) -> syn::Result<PatternId> {
        let inner = binding.subpat.as_mut().map(|(_, inner)| self.subpattern(inner, context)).transpose()?;
        let variable = match self.scopes.find(&binding.ident) {
            Some(shared) if shared >= context.first_binding => shared,
            _ => self.scopes.declare(&binding.ident)?,
        };
        let mode = match (binding.by_ref, binding.mutability) {
            (None, None) => "Value",
            (None, Some(_)) => "Mutable",
            (Some(_), None) => "Ref",
            (Some(_), Some(_)) => "RefMut",
        };
        if context.refutability == Refutability::Refutable {
            // The name's case is only a guess. rustc refuses `name @ _` if it is a constant after all.
            let span = binding.ident.span();
            self.witness.needs_copy = true;
            binding.subpat.get_or_insert_with(|| (Token![@](span), syn::parse_quote_spanned!(span=> _)));
        }
        Ok(match (inner, binding.by_ref) {
            (None, None) => self.tables.plain_binding(variable, binding.mutability.is_some()),
            _ => self.tables.pattern(format_args!("Bind({variable}, __Binding::{mode}, {})", Maybe(inner))),
        })
    }

    /// A constant, or a variant without fields.
    fn path_pattern(&mut self, pattern: &mut Pat, path: &ExprPath) -> String {
        let name = last_ident(path);
        if path.path.is_ident("None") && !self.declared.is_renamed(name) {
            return "Unit(__Which::Named(\"None\"))".to_owned();
        }
        let is_variant = is_capitalised(name) && !is_screaming(name) && !self.declared.seems_constant(&path.path);
        if let Some(which) = self.evident_variant(&path.path, Declared::has_constructor).filter(|_| is_variant) {
            return format!("Unit({which})");
        }
        if self.is_self_contained(path) || self.is_library() {
            return format!("Equals({})", self.shared_constant(path));
        }
        let (constant, slot) = self.witness.inferred_constant(&constant_name(path), self.reader(path), name.span());
        self.tie(pattern, quote!(#path), slot);
        format!("Equals({})", self.node(name.span(), format_args!("Constant({constant})")))
    }

    /// The `Which` of `pattern`, which starts with `path` and matches what `shape` does.
    fn variant(&mut self, pattern: &mut Pat, path: &Path, shape: TokenStream, context: Context) -> String {
        if let Some(name) = path.get_ident().filter(|name| *name == "Some" && !self.declared.is_renamed(name)) {
            return format!("__Which::Named(\"{name}\")");
        }
        if context.refutability == Refutability::Irrefutable && !context.has_choice {
            return "__Which::Only".to_owned();
        }
        let is_struct = if matches!(pattern, Pat::Struct(_)) { Declared::has_type } else { Declared::has_constructor };
        self.evident_variant(path, is_struct).unwrap_or_else(|| {
            let (which, slot) =
                self.tested_variant(matches!(pattern, Pat::TupleStruct(_)).then_some(path), &shape, path.span());
            self.tie(pattern, shape, slot);
            which
        })
    }

    fn is_constant(&self, name: &PatIdent, context: Context) -> bool {
        let is_guessed = (context.refutability == Refutability::Refutable || context.has_choice)
            && is_capitalised(&name.ident)
            && (name.ident == "None" || !self.declared.sight.is_undeclared(&name.ident));
        name.by_ref.is_none()
            && name.mutability.is_none()
            && name.subpat.is_none()
            && (is_guessed || self.declared.seems_constant_binding(&name.ident))
    }

    fn bound(&mut self, bound: Option<&Expr>) -> syn::Result<Option<NodeId>> {
        Ok(match bound {
            None => None,
            Some(Expr::Path(path)) => Some(self.shared_constant(path)),
            Some(value) if literal::is_literal(value) => Some(self.literal(&mut value.clone(), super::Expect::Known)?),
            Some(other) => return refuse(other, "a shader's range pattern takes literals and constants"),
        })
    }

    /// The patterns before the rest, the rest, and those after it.
    fn elements(
        &mut self,
        elements: &mut Punctuated<Pat, Token![,]>,
        context: Context,
    ) -> syn::Result<(Vec<PatternId>, Option<PatternId>, Vec<PatternId>)> {
        let (mut before, mut rest, mut after) = (Vec::new(), None, Vec::new());
        for element in elements {
            let (is_rest, id) = (is_rest(element), self.subpattern(element, context)?);
            match (is_rest, rest) {
                (true, _) => rest = Some(id),
                (false, None) => before.push(id),
                (false, Some(_)) => after.push(id),
            }
        }
        Ok((before, rest, after))
    }
}

fn is_rest(pattern: &Pat) -> bool {
    match pattern {
        Pat::Rest(_) => true,
        Pat::Ident(binding) => binding.subpat.as_ref().is_some_and(|(_, inner)| is_rest(inner)),
        _ => false,
    }
}

/// Only different integers and different variants are sure not to. Constants with different names may be equal.
fn can_overlap(choice: &syn::PatOr) -> bool {
    let mut seen = std::collections::BTreeSet::new();
    !choice.cases.iter().all(|case| match case {
        Pat::Lit(syn::ExprLit { lit: syn::Lit::Int(number), .. }) => {
            number.base10_parse::<i64>().is_ok_and(|value| seen.insert(value.to_string()))
        }
        Pat::Path(path) => {
            let name = super::path::last_ident(path).to_string();
            name.contains(char::is_lowercase) && seen.insert(name)
        }
        _ => false,
    })
}

/// Multiplies out every `|` whose cases can overlap, in the order in which Rust tries them.
pub fn alternatives(pattern: &Pat) -> syn::Result<Vec<Pat>> {
    /// Replaces the first such `|` by one of its cases, and notes how many it had.
    struct Pick {
        case: usize,
        cases: usize,
    }
    impl VisitMut for Pick {
        fn visit_pat_mut(&mut self, pattern: &mut Pat) {
            match pattern {
                _ if self.cases > 0 => {}
                Pat::Or(choice) if can_overlap(choice) => {
                    self.cases = choice.cases.len();
                    *pattern = choice.cases[self.case].clone();
                }
                _ => visit_mut::visit_pat_mut(self, pattern),
            }
        }
    }
    let mut found = Vec::new();
    for case in 0.. {
        let (mut picked, mut pick) = (pattern.clone(), Pick { case, cases: 0 });
        pick.visit_pat_mut(&mut picked);
        found.extend(if pick.cases == 0 { vec![picked] } else { alternatives(&picked)? });
        if found.len() > MAX_ALTERNATIVES {
            return refuse(
                pattern,
                format!("a shader's pattern with a guard can have {MAX_ALTERNATIVES} alternatives"),
            );
        }
        if case + 1 >= pick.cases {
            break;
        }
    }
    Ok(found)
}
