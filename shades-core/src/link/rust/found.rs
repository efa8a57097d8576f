//! The user's impls that Rust calls unasked. A type's description lists some, and bodies have found the others.

use crate::graph::{Fact, Found, Function, Implicit};
use crate::ir::Ty;
use crate::link::Linker;
use crate::link::value::Through;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::link) enum Way {
    Clone,
    Deref,
    Iterator,
    IntoIterator(Through),
}

/// At most one impl for each type and way. There is none if types that differ only in a closure have different ones.
#[derive(Default)]
pub(in crate::link) struct Finds(Vec<(Ty, Way, Option<&'static Found>)>);

impl Linker {
    /// Takes note of the impls for the types that `function` makes or is given.
    #[inline]
    pub(super) fn note_made(&mut self, function: &'static Function) {
        let tells_of_types = |group: &&&[Fact]| matches!(group.first(), Some(Fact::Found(_) | Fact::Flag(_)));
        function.facts.iter().rev().take_while(tells_of_types).for_each(|group| self.note_finds(group));
    }

    /// Likewise for the types that the functions which are being linked iterate.
    #[cold]
    pub(in crate::link) fn note_iterated(&mut self) {
        for index in 0..self.frames.len() {
            self.frames[index].function.facts.iter().for_each(|group| self.note_finds(group));
        }
    }

    fn note_finds(&mut self, facts: &'static [Fact]) {
        for fact in facts {
            let &Fact::Found(found) = fact else { continue };
            let way = match found.of {
                // The description lists a derived one.
                Implicit::Clone if !matches!(found.implementation, Fact::Function(_)) => continue,
                Implicit::Clone => Way::Clone,
                Implicit::Deref => Way::Deref,
                Implicit::Iterator => Way::Iterator,
                Implicit::IntoIterator => Way::IntoIterator(reference_in((found.name)())),
            };
            // A reference is described as what it leads to, but has the `Deref` of any reference.
            if matches!(found.implementation, Fact::BuiltIn) {
                continue;
            }
            let ty = self.module.types.intern(found.ty);
            self.module.types.has_wrappers |= way == Way::Deref;
            match self.finds.0.iter_mut().find(|earlier| (earlier.0, earlier.1) == (ty, way)) {
                Some((_, _, earlier))
                    if earlier
                        .is_none_or(|it| first_graph(&it.implementation) != first_graph(&found.implementation)) =>
                {
                    *earlier = None
                }
                Some(earlier) if found.has_subtrait => earlier.2 = Some(found),
                Some(_) => {}
                None => self.finds.0.push((ty, way, Some(found))),
            }
        }
    }

    /// The impl by which Rust goes this way from `ty`, as far as it is known by now.
    pub(in crate::link) fn implicit_impl(&self, ty: Ty, way: Way) -> Option<&'static Fact> {
        let (types, impls) = (&self.module.types, self.module.types.impls(ty));
        let own = self.finds.0.iter().filter(|find| find.1 == way && types.is_or_refers_to(find.0, ty));
        let found = own.filter_map(|find| find.2).max_by_key(|found| found.has_subtrait);
        found.map(|found| &found.implementation).or(match way {
            Way::Clone => impls.clone.as_ref(),
            Way::Deref => impls.deref.as_ref(),
            Way::Iterator => impls.next.as_ref(),
            Way::IntoIterator(through) => impls.into_iter[through as usize].as_ref(),
        })
    }
}

fn first_graph(implementation: &Fact) -> Option<core::any::TypeId> {
    match implementation {
        Fact::Function(graph) => Some(graph().id),
        Fact::ByName(([(_, first), ..], _) | ([], [Some(first), ..])) | Fact::Methods([Some(first), ..]) => {
            first_graph(first)
        }
        _ => None,
    }
}

/// The reference that the type of this name starts with.
pub(in crate::link) fn reference_in(type_name: &str) -> Through {
    match type_name.strip_prefix('&') {
        Some(rest) if rest.starts_with("mut ") => Through::Mutable,
        Some(_) => Through::Shared,
        None => Through::Nothing,
    }
}
