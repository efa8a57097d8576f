//! Closures, functions, iterators and references to resources in a cell.
//!
//! Two of these with one shape differ only in their leaves, and share one set of variables. Each further shape is an
//! alternative with variables of its own, and a selector tells which is the current one.

use super::anatomy::{Shape, Walk};
use super::{CellId, Home, Slot};
use crate::ir::Ty;
use crate::link::flow::IterId;
use crate::link::lessons::Lesson;
use crate::link::value::{Place, Slice, Through, Val};
use crate::link::{Flow, Linker};

#[derive(Clone, Default)]
pub(super) struct Stored {
    selector: Option<Place>,
    alternatives: Vec<Alternative>,
    lent: Lent,
}

/// What the mutable slices in a cell have been. It is no part of their shapes, so that one array's parts stay one alternative.
#[derive(Clone, Copy, Default, PartialEq)]
enum Lent {
    #[default]
    Nothing,
    /// Rust may have them all for arrays of this length.
    Arrays(u32),
    Slices,
}

#[derive(Clone)]
struct Alternative {
    shape: Shape,
    /// What was put in, with `leaves` for its own.
    template: Val,
    leaves: Vec<Val>,
}

impl Stored {
    pub fn is_iterator(&self) -> bool {
        self.alternatives.iter().any(|alternative| matches!(alternative.template, Val::Iterator(_)))
    }

    pub fn is_mutable_reference(&self) -> bool {
        self.alternatives.iter().any(|alternative| matches!(alternative.template, Val::Mutable(_)))
    }

    pub fn is_shared_reference(&self) -> bool {
        self.alternatives.iter().any(|alternative| matches!(alternative.template, Val::Shared(_)))
    }
}

impl Linker {
    fn stored(&mut self, cell: CellId) -> &mut Stored {
        let Slot::Stored(stored) = self.slot(cell) else { unreachable!("the caller has seen the slot") };
        stored
    }

    pub(super) fn put_stored(&mut self, cell: CellId, val: Val) -> Flow<()> {
        let (home, (inner, through)) = (self.cells[cell], self.peel_from(val, Through::Nothing));
        if let Some(choice) = self.as_choice(inner) {
            return self.for_alternatives(choice, &mut |linker, alternative| {
                let alternative = linker.refer(through, alternative);
                linker.put_stored(cell, alternative)
            });
        }
        let inner = if through == Through::Mutable { self.as_lent_slice(cell, inner)? } else { inner };
        if through == Through::Mutable
            && let Some(result) = self.put_each_way(cell, inner)
        {
            return result;
        }
        let inner = match (inner, through) {
            (Val::Slice(slice), Through::Mutable) => self.note_lent(cell, self.held(slice)),
            _ => inner,
        };
        let val = self.refer(through, inner);
        let anatomy = self.anatomy(val, Some(home));
        // In the cell's own block, nothing that was put in before can be read again.
        let replaces_all = self.scope.depth == home.depth;
        if !replaces_all {
            self.keep_borrowed(cell, &anatomy)?;
        }
        let alternatives = &mut self.stored(cell).alternatives;
        alternatives.retain(|alternative| !replaces_all || alternative.shape == anatomy.shape);
        let (count, found) = (alternatives.len(), alternatives.iter().position(|other| other.shape == anatomy.shape));
        if found.is_none() {
            if count > 0 && !self.lessons.has(Lesson::CellsChoose) {
                return self.learn(Lesson::CellsChoose);
            }
            if count > 0 && through == Through::Mutable {
                let earlier = self.stored(cell).alternatives[0].template;
                self.check_forkable([earlier, val])?;
            }
            self.spend(count)?;
            self.add_alternative(cell, val, anatomy.shape, &anatomy.leaves);
        }
        let (index, stored) = (found.unwrap_or(count), self.stored(cell));
        let (selector, targets) = (stored.selector, stored.alternatives[index].leaves.clone());
        if let Some(selector) = selector {
            let index = self.uint(index as u32);
            self.store(selector, index)?;
        }
        targets.into_iter().zip(anatomy.leaves).try_for_each(|(target, leaf)| self.set_leaf(target, leaf))
    }

    /// Takes note of whether `slice` is an array, and gives it as a mere slice.
    fn note_lent(&mut self, cell: CellId, slice: Slice) -> Val {
        let (new, earlier) = (self.array_len(slice).map_or(Lent::Slices, Lent::Arrays), self.stored(cell).lent);
        let all = if earlier == Lent::Nothing || earlier == new { new } else { Lent::Slices };
        if all != earlier {
            self.stored(cell).lent = all;
            self.outdate(cell);
        }
        Val::Slice(self.hold(Slice { is_array: false, ..slice }))
    }

    /// Puts a `&mut` to `referent` in by its alternatives, if it has any. Otherwise a loop would nest them without end.
    fn put_each_way(&mut self, cell: CellId, referent: Val) -> Option<Flow<()>> {
        let slice = if let Val::Slice(slice) = referent { Some(self.held(slice)) } else { None };
        let put = |linker: &mut Self, base| {
            let referent = slice.map_or(base, |slice| Val::Slice(linker.hold(Slice { base, ..slice })));
            let reference = linker.refer(Through::Mutable, referent);
            linker.put_stored(cell, reference)
        };
        match slice.map_or(referent, |slice| slice.base) {
            Val::Place(place) => Some(self.on_fork(self.fork(place)?, &|linker, place| put(linker, Val::Place(place)))),
            Val::Choice(bases) => {
                Some(self.for_alternatives(bases, &mut |linker, base| put(linker, linker.peel(base))))
            }
            _ => None,
        }
    }

    /// What a `&mut` leads to, as a slice if that is what `cell` holds. Rust's coercion of an array leaves no trace.
    fn as_lent_slice(&mut self, cell: CellId, val: Val) -> Flow<Val> {
        let (holder, content) = (self.cells[cell].holder, self.lent_content(Val::Cell(cell)).map(|it| self.peel(it)));
        let (base, start, len) = match (val, content) {
            (_, Some(array)) if self.is_array(array) && self.type_of(val) != self.type_of(array) => {
                return self.learn_of_slices(holder).map(|()| array);
            }
            // One buffer may be chosen beside another, or beside a part of one.
            (Val::Place(_), _) if self.lessons.has(Lesson::CellsChoose) && self.is_buffer(val) => self.as_slice(val)?,
            _ if !self.is_array(val) => return Ok(val),
            // An empty array can be part of any other, and then there is nothing to choose.
            (_, Some(Val::Slice(slice))) if self.module.types.scalars(self.type_of(val)) == 0 => {
                (self.held(slice).base, self.held(slice).start, self.as_slice(val)?.2)
            }
            _ if matches!(content, Some(Val::Slice(_))) || self.lessons.holds_slices(holder) => self.as_slice(val)?,
            _ => return Ok(val),
        };
        Ok(Val::Slice(self.hold(Slice { base, start, len, is_array: self.is_array(val) })))
    }

    fn is_buffer(&self, val: Val) -> bool {
        matches!(self.module.types.element(self.type_of(val)), Some((_, None)))
    }

    fn add_alternative(&mut self, cell: CellId, val: Val, shape: Shape, originals: &[Val]) {
        let (home, state) = (self.cells[cell], self.state_home().holder);
        let leaves: Vec<_> = (originals.iter().enumerate())
            .map(|(index, &leaf)| match leaf {
                Val::Value(value) => Val::Value(self.hoisted(home, "held", self.ty(value)).read),
                Val::Place(place) => Val::Place(self.hoisted(home, "state", self.ty(place.read))),
                _ => Val::Cell(self.cell(Home { holder: state, ..home }.of_part(index), Ty::TRANSIENT)),
            })
            .collect();
        let template = self.with_leaves(val, home, leaves.clone());
        self.cells.kept_frames = self.frames.len() as u32;
        self.stored(cell).alternatives.push(Alternative { shape, template, leaves });
        if self.lessons.has(Lesson::CellsChoose) && self.stored(cell).selector.is_none() {
            self.stored(cell).selector = Some(self.hoisted(home, "which", Ty::U32));
        }
        self.outdate(cell);
    }

    fn set_leaf(&mut self, target: Val, leaf: Val) -> Flow<()> {
        match (target, self.readable(target).zip(self.readable(leaf))) {
            (Val::Cell(cell), _) => self.put(cell, leaf),
            (_, Some((read, value))) => self.store(Place { read }, value),
            _ => unreachable!("a leaf is a value, a place or a cell"),
        }
    }

    pub(super) fn stored_content(&mut self, stored: &Stored, home: Home) -> Val {
        let mut alternatives = Vec::new();
        for Alternative { template, leaves, .. } in &stored.alternatives {
            let now = |&leaf| if let Val::Value(read) = leaf { Val::Value(self.held_value(read, home)) } else { leaf };
            let leaves = leaves.iter().map(now).collect();
            alternatives.push(self.with_leaves(*template, home, leaves));
        }
        let content = match (stored.selector, &alternatives[..]) {
            (Some(selector), [_, _, ..]) => {
                let selector = self.held_value(selector.read, home);
                match alternatives.iter().all(|alternative| matches!(alternative, Val::Mutable(_))) {
                    true => self.chosen_reference(selector, &alternatives),
                    false => self.choice(selector, &alternatives),
                }
            }
            _ => alternatives.pop().unwrap_or_else(|| self.zero_val(Ty::TRANSIENT)),
        };
        let (Lent::Arrays(len), (Val::Slice(slice), Through::Mutable)) =
            (stored.lent, self.peel_from(content, Through::Nothing))
        else {
            return content;
        };
        let array = Slice { len: self.uint(len), is_array: true, ..self.held(slice) };
        let array = Val::Slice(self.hold(array));
        self.refer(Through::Mutable, array)
    }

    /// An iterator that goes on from where `val` is, with state of its own.
    pub(in crate::link) fn duplicate(&mut self, val: Val) -> Flow<Val> {
        self.duplicate_by(val, None).map(|(copy, _)| copy)
    }

    /// Likewise, with the iterators in it that are still to be cloned.
    pub(in crate::link) fn duplicate_for_clone(&mut self, val: Val) -> Flow<(Val, Vec<IterId>)> {
        let (copy, walk) = self.duplicate_by(val, Some(Vec::new()))?;
        Ok((copy, walk.skipped.unwrap_or_default()))
    }

    fn duplicate_by(&mut self, val: Val, skipped: Option<Vec<IterId>>) -> Flow<(Val, Walk)> {
        let walk = |leaves| {
            let mut walk = Walk::new(None, leaves);
            walk.skipped.clone_from(&skipped);
            walk
        };
        let mut original = walk(Vec::new());
        self.rebuild(val, &mut original);
        for leaf in &mut original.leaves {
            match *leaf {
                Val::Place(Place { read }) => *leaf = Val::Place(self.mutable("state", self.ty(read), Some(read))),
                Val::Cell(_) => {
                    let copy = self.cell(self.state_home(), Ty::TRANSIENT);
                    self.put(copy, core::mem::replace(leaf, Val::Cell(copy)))?;
                }
                _ => {}
            }
        }
        let mut copy = walk(original.leaves);
        Ok((self.rebuild(val, &mut copy), copy))
    }
}
