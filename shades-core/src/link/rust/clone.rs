//! `clone`, through derived and hand-written impls.

use super::Way;
use super::compare::{is_built_in, of_part};
use crate::error::ErrorKind;
use crate::graph::{Fact, Impls, NodeId, Primitive};
use crate::ir::{ExprId, Ty};
use crate::link::cell::Owned;
use crate::link::value::{Range, Val};
use crate::link::{Flow, Linker};

const UNSEEN_CLONE: &str = "this clones an iterator or closure with a value whose `clone` does more than copy, and a shader \
    cannot tell such a value from a reference to it; derive its `Clone` below `#[shader]`, or make the iterator again";

impl Linker {
    /// `val.clone()`
    pub(super) fn clone_val(&mut self, val: Val, implementation: &'static Fact) -> Flow<Val> {
        let (inner, first) = (self.opened(val).0, self.operands.len());
        let parts = match inner {
            _ if let Fact::Fieldwise([of_start]) = implementation
                && !is_built_in(of_start)
                && let Some(range @ Range { start: Some(start), end: None, .. }) = self.as_range(inner) =>
            {
                let start = self.clone_val(Val::Value(start), of_start).and_then(|it| self.value(it))?;
                let start = Some(self.pin(start));
                return Ok(Val::Range(self.hold(Range { start, ..range })));
            }
            // It is behind a reference, or in a `Copy` type, so what it holds is not cloned.
            Val::Iterator(_) | Val::Closure(_) | Val::Cell(_) if matches!(implementation, Fact::BuiltIn) => {
                return self.owned(inner);
            }
            Val::Iterator(_) | Val::Closure(_) | Val::Cell(_) => return self.clone_iterator(inner),
            _ if let &Fact::UnlistedClone(impls) = implementation => {
                return match self.unlisted_clone(self.type_of(inner), impls) {
                    Some(found) => self.call_fact(found, &[val]),
                    None => self.fail(ErrorKind::UnseenClone((impls.name)())),
                };
            }
            _ if !matches!(implementation, Fact::BuiltIn | Fact::Fieldwise(_)) => {
                return self.call_fact(implementation, &[val]);
            }
            Val::Aggregate(aggregate) => self.members(aggregate).to_vec(),
            Val::Slice(slice) if self.held(slice).is_array => {
                return self.as_array(inner).and_then(|array| self.clone_val(array, implementation));
            }
            _ if is_built_in(implementation) => return self.owned(inner),
            Val::Range(_) => return self.value(inner).and_then(|it| self.clone_val(Val::Value(it), implementation)),
            _ => {
                let whole = self.value(inner).map(|whole| self.pin(whole))?;
                self.parts(whole).into_iter().map(Val::Value).collect()
            }
        };
        let ty = self.type_of(inner);
        let variants = self.module.types.variants(ty);
        for (index, &part) in parts.iter().enumerate() {
            let field = index.checked_sub(usize::from(!variants.is_empty()));
            let own = field.map_or(&Fact::BuiltIn, |field| of_part(implementation, field));
            let variant = variants.iter().find(|variant| field.is_some_and(|field| variant.fields.contains(&field)));
            let cloned = match (self.current(part), variant) {
                (reference @ Val::Shared(_), _) => reference,
                // A hand-written impl may panic, or never end, on the zeros in another variant's field.
                (part @ (Val::Value(_) | Val::Place(_) | Val::Aggregate(_)), Some(variant)) if !is_built_in(own) => {
                    let tag = self.value(parts[0])?;
                    let is_current = self.with_literal(Primitive::Eq, tag, variant.discriminant as u32);
                    self.clone_if(is_current, part, own)?
                }
                (part, _) => self.clone_val(part, own)?,
            };
            self.push_operand(cloned);
        }
        self.assemble_operands(ty, first)
    }

    fn clone_if(&mut self, condition: ExprId, val: Val, implementation: &'static Fact) -> Flow<Val> {
        if self.is_missing(val) {
            return self.owned(val);
        }
        self.join(NodeId::MAX, |linker, sink| {
            let cloned =
                |linker: &mut Self| linker.clone_val(val, implementation).and_then(|it| linker.deliver(it, sink));
            linker.either(condition, sink, cloned, |linker| linker.owned(val).and_then(|it| linker.deliver(it, sink)))
        })
    }

    /// `iterator.clone()`, by the impls that the types' own descriptions list.
    pub(in crate::link) fn clone_iterator(&mut self, iterator: Val) -> Flow<Val> {
        let iterator = match self.opened(iterator).0 {
            Val::Cell(cell) => self.content(cell),
            inner => inner,
        };
        if let Some(written) = self.written_clone(iterator) {
            return self.clone_val(iterator, written);
        }
        self.check_cloned(iterator)?;
        let (copy, skipped) = self.duplicate_for_clone(iterator)?;
        skipped.into_iter().try_for_each(|generator| self.clone_state(generator))?;
        self.owned(copy)
    }

    /// Refuses an iterator or closure unless a copy of all that it owns is a clone.
    pub(in crate::link) fn check_cloned(&mut self, val: Val) -> Flow<()> {
        let Owned { types, cells, closures } = self.owned_by(val);
        for closure in closures {
            self.consumed_by(closure)?.into_iter().try_for_each(|consumed| self.check_cloned(consumed))?;
        }
        for (position, &ty) in types.iter().enumerate() {
            if !types[..position].contains(&ty) && !self.clones_by_copy(ty)? {
                return self.unsupported(UNSEEN_CLONE);
            }
        }
        cells.into_iter().try_for_each(|cell| {
            let content = self.content(cell);
            self.check_cloned(content)
        })
    }

    /// The `Clone` of one of the user's iterators, if it does more than copy.
    pub(in crate::link) fn written_clone(&self, iterator: Val) -> Option<&'static Fact> {
        let impls = self.module.types.impls(self.type_of(iterator));
        impls.clone.as_ref().filter(|clone| impls.next.is_some() && !is_built_in(clone))
    }

    /// A value inside an iterator may be a copy that stands for a reference, so nothing else is right for both.
    fn clones_by_copy(&mut self, ty: Ty) -> Flow<bool> {
        let (types, impls) = (&self.module.types, self.module.types.impls(ty));
        let written = match &impls.clone {
            _ if ty.is_numeric() => return Ok(true),
            Some(seen) if !impls.holds_transients && is_built_in(seen) => return Ok(true),
            Some(seen) if !impls.holds_transients => Some(seen),
            _ if impls.may_hide_clone => self.unlisted_clone(ty, impls),
            _ => {
                let parts = types.members(ty).iter().map(|member| member.ty);
                let parts: Vec<_> = parts.chain(types.element(ty).map(|(element, _)| element)).collect();
                return parts.into_iter().try_fold(true, |all, part| Ok(all && self.clones_by_copy(part)?));
            }
        };
        written.filter(|_| !types.is_transient(ty)).map_or(Ok(false), |written| self.only_copies(ty, written))
    }

    fn unlisted_clone(&self, ty: Ty, impls: &'static Impls) -> Option<&'static Fact> {
        self.implicit_impl(ty, Way::Clone).or(impls.bounded_clone.as_ref().filter(|_| !self.module.types.has_wrappers))
    }
}
