//! Calls the methods of an iterator that the user or the library has written out.

use super::own::UNSEEN_IMPL;
use super::{Generator, Iter, IterId, Methods, Step};
use crate::graph::{Fact, Function, Passing};
use crate::ir::{ExprId, Ty};
use crate::library::hints;
use crate::link::rust::Way;
use crate::link::value::{Through, Val};
use crate::link::{Flow, Linker};

/// The method of this name in a [`Fact::ByName`].
fn method(implementation: &'static Fact, name: &str) -> Option<&'static Fact> {
    let Fact::ByName((written, related)) = implementation else { return None };
    let own = written.iter().find(|(own, _)| *own == name).map(|(_, method)| method);
    own.or_else(|| related.iter().flatten().find_map(|other| method(other, name)))
}

impl Linker {
    /// See `gpu::generator`.
    pub(super) fn generator(&mut self, state: Val, methods: Val) -> Flow<IterId> {
        let state = self.changeable_copy(state, Ty::TRANSIENT, self.state_home())?;
        let all = if let Val::Aggregate(methods) = methods { self.members(methods) } else { &[methods] };
        let methods =
            Methods::Library(core::array::from_fn(|index| all.get(index).copied().filter(|&it| !self.is_absent(it))));
        Ok(self.add_iterator(Iter::Generator(Generator { state, methods })))
    }

    /// See `gpu::with_state`.
    pub(super) fn with_state(&mut self, iterator: IterId, work: Val) -> Flow<Val> {
        match self.iter(iterator) {
            Iter::Generator(generator) => self.on_state(generator, Some(work)),
            Iter::Adapted(_, Step::Map(Val::Closure(closure))) => {
                let captured = self.captured(self.held(closure)).to_vec();
                self.call_with(work, &captured)
            }
            Iter::Borrowed(inner) => self.with_state(inner, work),
            Iter::Chosen(choice) => self.by_choice(choice, &mut |linker, alternative| {
                linker.iterator(alternative).and_then(|inner| linker.with_state(inner, work))
            }),
            // It stands in for the iterator of a variant that is not the current one.
            _ => self.panic(),
        }
    }

    /// Gives the copy of one of the user's iterators the state that its own `clone` makes.
    pub(in crate::link) fn clone_state(&mut self, copy: IterId) -> Flow<()> {
        if let Iter::Generator(generator) = self.iter(copy) {
            let state = self.clone_iterator(generator.state).and_then(|state| self.writable(state))?;
            self.iterators.all[copy.0 as usize] = Iter::Generator(Generator { state, ..generator });
        }
        Ok(())
    }

    fn on_state(&mut self, generator: Generator, method: Option<Val>) -> Flow<Val> {
        let Some(method) = method else { return self.unsupported(UNSEEN_IMPL) };
        let state = self.refer(Through::Mutable, self.peel(generator.state));
        self.call_with(method, &[state])
    }

    fn own_method(&mut self, generator: Generator, name: &str) -> Option<Val> {
        let Methods::Own(implementation) = generator.methods else { return None };
        let known = self.implicit_impl(self.type_of(generator.state), Way::Iterator);
        let found = known.into_iter().chain([implementation]).find_map(|each| method(each, name));
        found.map(|found| self.function(found))
    }

    /// `next` or `next_back`.
    pub(super) fn generate_item(&mut self, generator: Generator, backwards: bool) -> Flow<Val> {
        let name = if backwards { "next_back" } else { "next" };
        let method = match generator.methods {
            Methods::Library(methods) => methods[usize::from(backwards)],
            Methods::Own(_) => self.own_method(generator, name).or_else(|| {
                self.note_iterated();
                self.own_method(generator, name)
            }),
        };
        self.on_state(generator, method)
    }

    /// `ExactSizeIterator::len`
    pub(super) fn generator_len(&mut self, generator: Generator) -> Flow<ExprId> {
        let written = match generator.methods {
            Methods::Library([_, _, len, _]) => len,
            Methods::Own(_) => self.own_method(generator, "len"),
        };
        if written.is_some() {
            return self.on_state(generator, written).and_then(|len| self.value(len));
        }
        let (size_hint, outer) = (self.own_method(generator, "size_hint"), self.iterators.wants_len);
        self.iterators.wants_len = true;
        let hint = self.on_state(generator, size_hint);
        self.iterators.wants_len = outer;
        let least = self.member_of(hint?, 0);
        self.value(least)
    }

    /// `Iterator::size_hint`, unless the library has not given it.
    pub(super) fn generator_hint(&mut self, generator: Generator) -> Option<Flow<Val>> {
        let written = match generator.methods {
            Methods::Library([.., size_hint]) => size_hint?,
            Methods::Own(_) => {
                self.own_method(generator, "size_hint").unwrap_or_else(|| self.function(&hints::unknown))
            }
        };
        Some(self.on_state(generator, Some(written)))
    }

    /// If the user's code calls the library's `provided` on an iterator that has that method written out, calls
    /// this with the operands from `first` on.
    #[cold]
    pub(in crate::link) fn call_overriding(&mut self, provided: &Function, first: usize) -> Option<Flow<Val>> {
        if !provided.is_library() || self.frame.function.is_library() {
            return None;
        }
        let (state, through) = self.own_state(self.operands[first])?;
        // A `&mut` has the methods that take `self` by itself.
        if through == Through::Mutable && provided.params[0].passing == Passing::Receiver {
            return None;
        }
        let written = method(self.iterator_impl(self.type_of(state), Way::Iterator)?, provided.name)?;
        let Fact::Function(graph) = written else { return None };
        let others = (first + 1..first + graph().params.len()).map(|index| self.operands[index]);
        let args: Vec<_> = others.collect();
        self.operands.truncate(first);
        let receiver = self.refer(through, state);
        Some(self.call_fact(written, &[&[receiver], &args[..]].concat()))
    }

    /// The value of one of the user's types that `iterator` is, and how it is reached.
    fn own_state(&mut self, iterator: Val) -> Option<(Val, Through)> {
        let (inner, through) = self.opened(iterator);
        let behind = match inner {
            Val::Cell(cell) => self.content(cell),
            Val::Iterator(id) => match self.iter(id) {
                Iter::Generator(Generator { state, methods: Methods::Own(_) }) => state,
                Iter::Borrowed(inner) => self.refer(Through::Mutable, Val::Iterator(inner)),
                _ => return None,
            },
            _ => return self.module.types.impls(self.type_of(inner)).are_own().then_some((inner, through)),
        };
        let behind = self.refer(through, behind);
        self.own_state(behind)
    }
}
