//! The user's impls of `Iterator` and `IntoIterator`.

use super::{Generator, Iter, IterId};
use crate::graph::{Fact, Iterable};
use crate::ir::Ty;
use crate::link::rust::Access;
use crate::link::value::{Through, Val};
use crate::link::{Flow, Linker};

pub(super) const UNSEEN_IMPL: &str = "a shader cannot see the `impl` that this iterates through; put `#[shader]` on it, and \
    give the type itself the bounds that the `impl` has";
const AMBIGUOUS_IMPL: &str = "a shader cannot tell this value from a reference to it; call `into_iter` on it";
const UNKNOWN_SIZE: &str = "a shader has `size_hint` only for your own iterators; use `len`";

/// A type, and the impl by which it is iterated.
pub(super) type Shown = (Ty, Way, &'static Fact);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    Iterator,
    IntoIterator(Through),
}

impl Way {
    fn of(iterable: &Iterable) -> Self {
        match iterable.implementation {
            Fact::Methods([_into_iter, _result]) => Self::IntoIterator(reference_in((iterable.name)())),
            _ => Self::Iterator,
        }
    }
}

fn reference_in(type_name: &str) -> Through {
    match type_name.strip_prefix('&') {
        Some(rest) if rest.starts_with("mut ") => Through::Mutable,
        Some(_) => Through::Shared,
        None => Through::Nothing,
    }
}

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
        let (&Fact::TypeName(name) | &Fact::Iterable(&Iterable { name, .. })) = ty else { return self.iterator(val) };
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
            _ => self.iterator(val),
        }
    }

    /// The receiver of an iterator's method, which Rust may have found through `Deref`.
    #[cold]
    pub(in crate::link) fn iterator_behind(&mut self, receiver: Val) -> Flow<Val> {
        if !self.is_wrapper(receiver) || self.implementation(self.type_of(receiver), Way::Iterator).is_some() {
            return Ok(receiver);
        }
        let target = self.auto_deref(receiver, Access::Write)?;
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
            Through::Nothing if self.implementation(ty, Way::Iterator).is_none() => self.unsupported(UNSEEN_IMPL),
            _ => self.own_iterator(record, through),
        }
    }

    fn own_iterator(&mut self, record: Val, through: Through) -> Flow<IterId> {
        let (ty, ways) = (self.type_of(record), [Way::Iterator, Way::IntoIterator(through)]);
        let known = ways.into_iter().find_map(|way| self.known_implementation(ty, way));
        match known.or_else(|| ways.into_iter().find_map(|way| self.implementation(ty, way))) {
            Some(implementation) => self.iterate_by(implementation, record, through),
            None => self.unsupported(UNSEEN_IMPL),
        }
    }

    fn iterate_by(&mut self, implementation: &'static Fact, record: Val, through: Through) -> Flow<IterId> {
        match implementation {
            Fact::Methods([Some(next), size_hint, next_back]) => {
                let state = if through == Through::Nothing { self.owned(record)? } else { record };
                let state = self.writable(state)?;
                let [next_back, size_hint] =
                    [next_back, size_hint].map(|method| method.as_ref().map(|it| self.function(it)));
                let (state, next) = (self.refer(through, state), self.function(next));
                Ok(self.add_iterator(Iter::Generator(Generator { state, next, next_back, size_hint })))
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

    /// An impl that the type's description lists, or that has been found before.
    fn known_implementation(&self, ty: Ty, way: Way) -> Option<&'static Fact> {
        let impls = self.module.types.impls(ty);
        let listed = match way {
            Way::Iterator => &impls.next,
            Way::IntoIterator(through) => &impls.into_iter[through as usize],
        };
        let found = || self.iterators.shown.iter().find(|shown| (shown.0, shown.1) == (ty, way));
        listed.as_ref().or_else(|| found().map(|shown| shown.2))
    }

    /// Also one that shows where the functions that are being linked use the type.
    fn implementation(&mut self, ty: Ty, way: Way) -> Option<&'static Fact> {
        self.known_implementation(ty, way).or_else(|| {
            let functions: Vec<_> = (0..self.frames.len()).rev().map(|index| self.frames[index].function).collect();
            let facts = functions.into_iter().flat_map(|function| function.facts.iter().copied().flatten());
            let mut iterables = facts.filter_map(|fact| if let Fact::Iterable(it) = fact { Some(*it) } else { None });
            let iterable = iterables.find(|iterable| {
                let shown = self.module.types.intern(iterable.ty);
                Way::of(iterable) == way && self.module.types.is_or_refers_to(shown, ty)
            })?;
            self.iterators.shown.push((ty, way, &iterable.implementation));
            Some(&iterable.implementation)
        })
    }

    /// `Iterator::size_hint`
    pub(in crate::link) fn size_hint(&mut self, iterator: IterId) -> Flow<Val> {
        match self.iter(iterator) {
            Iter::Borrowed(inner) => self.size_hint(inner),
            Iter::Generator(generator @ Generator { next: Val::Item(_), size_hint: Some(_), .. }) => {
                self.call_generator(generator, generator.size_hint)
            }
            _ => self.unsupported(UNKNOWN_SIZE),
        }
    }
}
