//! The user's impls of `Iterator` and `IntoIterator`.

use super::{Generator, Iter, IterId, Methods};
use crate::graph::{Fact, Found};
use crate::ir::Ty;
use crate::link::rust::{Access, Way, reference_in};
use crate::link::value::{Through, Val};
use crate::link::{Flow, Linker};

pub(super) const UNSEEN_IMPL: &str = "a shader cannot see the `impl` that this iterates through; put `#[shader]` on it, and \
    give the type itself the bounds that the `impl` has";
const AMBIGUOUS_IMPL: &str =
    "a shader cannot tell this value from a reference to it; write `(&value).into_iter()` or the like";

/// Whether `name` is certain not to be the user's type `own` or a reference to it. An `AnyIterator` may be either.
fn is_other_type(name: &str, own: &str) -> bool {
    let name = name.trim_start_matches("&mut ").trim_start_matches('&');
    let [name, own] = [name, own].map(|path| path.split('<').next().unwrap_or(path));
    name != own && !name.ends_with("::AnyIterator")
}

impl Linker {
    /// As [`Self::iterator`], where the name of a type tells a value from a copy that stands for a reference.
    pub(in crate::link) fn iterator_of_type(&mut self, val: Val, ty: &Fact) -> Flow<IterId> {
        let impls = self.module.types.impls(self.type_of(val));
        let (&Fact::TypeName(name) | &Fact::Found(&Found { name, .. })) = ty else { return self.iterator(val) };
        match self.peel_from(val, Through::Nothing) {
            // `into_iter` has been found on the target.
            _ if self.is_wrapper(val) && is_other_type(name(), (impls.name)()) => {
                let target = self.auto_deref(val, Access::Read)?;
                let target = if name().starts_with('&') { target } else { self.owned(self.peel(target))? };
                self.iterator_of_type(target, ty)
            }
            (record, Through::Nothing) if impls.are_own() && name().trim_start_matches('&') == (impls.name)() => {
                self.own_iterator(record, reference_in(name()))
            }
            (Val::Value(_), Through::Nothing) if reference_in(name()) == Through::Shared => {
                let reference = self.refer(Through::Shared, val);
                self.iterator(reference)
            }
            _ => self.iterator(val),
        }
    }

    /// `val.into_iter()`. A range or a type of the user's stays plain data, with its fields.
    pub(in crate::link) fn as_its_iterator(&mut self, val: Val, ty: &Fact) -> Flow<Val> {
        let inner = self.opened(val).0;
        if matches!(inner, Val::Range(_)) || self.module.types.is_inclusive_range(self.type_of(inner)).is_some() {
            return Ok(val);
        }
        let iterator = self.iterator_of_type(val, ty)?;
        match self.iter(iterator) {
            Iter::Generator(Generator { state, methods: Methods::Own(_) })
                if let impls = self.module.types.impls(self.type_of(state))
                    && impls.next.is_some()
                    && impls.into_iter.iter().all(Option::is_none) =>
            {
                self.owned(state)
            }
            _ => Ok(Val::Iterator(iterator)),
        }
    }

    /// The receiver of an iterator's method, which Rust may have found through `Deref`.
    #[cold]
    pub(in crate::link) fn iterator_behind(&mut self, receiver: Val) -> Flow<Val> {
        if !self.is_wrapper(receiver) || self.iterator_impl(self.type_of(receiver), Way::Iterator).is_some() {
            return Ok(receiver);
        }
        let target = self.mutable_target(receiver)?;
        let (inner, types) = (self.opened(target).0, &self.module.types);
        let ty = self.type_of(inner);
        // What is no iterator shows that the wrapper is one after all.
        if matches!(inner, Val::Slice(_)) || types.element(ty).is_some() || types.success(ty).is_some() {
            return self.unsupported(UNSEEN_IMPL);
        }
        self.iterator_behind(target)
    }

    /// Without that name, only an `Iterator` is sure not to be such a copy.
    pub(super) fn unnamed_iterator(&mut self, record: Val, through: Through) -> Flow<IterId> {
        let ty = self.type_of(record);
        let is_listed = self.module.types.impls(ty).into_iter.iter().any(Option::is_some);
        match through {
            Through::Nothing if is_listed => self.unsupported(AMBIGUOUS_IMPL),
            Through::Nothing if self.iterator_impl(ty, Way::Iterator).is_none() => self.unsupported(UNSEEN_IMPL),
            _ => self.own_iterator(record, through),
        }
    }

    fn own_iterator(&mut self, record: Val, through: Through) -> Flow<IterId> {
        let (ty, ways) = (self.type_of(record), [Way::Iterator, Way::IntoIterator(through)]);
        let known = ways.into_iter().find_map(|way| self.implicit_impl(ty, way));
        match known.or_else(|| ways.into_iter().find_map(|way| self.iterator_impl(ty, way))) {
            Some(implementation) => self.iterate_by(implementation, record, through),
            None => self.unsupported(UNSEEN_IMPL),
        }
    }

    fn iterate_by(&mut self, implementation: &'static Fact, record: Val, through: Through) -> Flow<IterId> {
        match implementation {
            Fact::ByName(_) => {
                let state = if through == Through::Nothing { self.owned(record)? } else { record };
                let state = self.writable(state).map(|state| self.refer(through, state))?;
                Ok(self.add_iterator(Iter::Generator(Generator { state, methods: Methods::Own(implementation) })))
            }
            Fact::Methods([Some(into_iter), of_result]) => {
                let receiver = self.refer(through, record);
                let result = self.call_fact(into_iter, &[receiver])?;
                let (inner, through) = self.opened(result);
                self.nested(|linker| match of_result {
                    Some(next) => linker.iterate_by(next, inner, through),
                    None => linker.iterator(result),
                })
            }
            _ => self.unsupported(UNSEEN_IMPL),
        }
    }

    /// As [`Self::implicit_impl`], also where it shows only in what the functions that are being linked iterate.
    pub(super) fn iterator_impl(&mut self, ty: Ty, way: Way) -> Option<&'static Fact> {
        self.implicit_impl(ty, way).or_else(|| {
            self.note_iterated();
            self.implicit_impl(ty, way)
        })
    }
}
