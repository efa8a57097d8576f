//! Tells a [`Val`]'s *shape*, which only the linker knows, from its *leaves*, which are data at run time.
//!
//! A leaf is a value, or a place or cell with state that the `Val` owns. What it borrows is part of its shape, apart
//! from the indices on the way there. One walk both lists the leaves and builds the same thing around others.

use super::{CellId, Home, Slot};
use crate::few::Each;
use crate::graph::{Scalar, ScopedHandle};
use crate::ir::{ExprId, ExprKind, Ty, VarId};
use crate::link::Linker;
use crate::link::flow::IterId;
use crate::link::value::{Choice, Closure, Fork, Id, Place, Range, Slice, Through, Val};
use core::hash::{Hash, Hasher};

#[derive(Clone, Default, PartialEq)]
pub(super) struct Shape(Vec<u8>);

/// Keeps all that it is given, so that equal shapes are equal and not just likely to be.
impl Hasher for Shape {
    fn write(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    fn finish(&self) -> u64 {
        self.0.len() as u64
    }
}

pub(in crate::link) struct Walk {
    pub(super) shape: Shape,
    pub(super) leaves: Vec<Val>,
    /// What is borrowed, and was made in a block inside the home's.
    pub(super) inner_variables: Vec<VarId>,
    pub(super) inner_cells: Vec<CellId>,
    /// The closures that may own what they seem to borrow.
    pub(super) consumers: Vec<Closure>,
    /// If it is for `clone`: the copies of the iterators with a `clone` of their own, which it does not enter.
    pub skipped: Option<Vec<IterId>>,
    /// Then also all else that it owns.
    owned: Owned,
    replacements: std::vec::IntoIter<Val>,
    /// Those of the home that it is walked for.
    first_inner: VarId,
    depth: u16,
    /// How the current part is reached.
    through: Through,
    /// Whether it is in an iterator or closure behind a `&`.
    is_frozen: bool,
}

#[derive(Default)]
pub(in crate::link) struct Owned {
    pub types: Vec<Ty>,
    pub cells: Vec<CellId>,
    /// Those that are not `move`, and own only what they consume.
    pub closures: Vec<Closure>,
}

impl Walk {
    pub(super) fn new(home: Option<Home>, replacements: Vec<Val>) -> Self {
        let (first_inner, depth) = home.map_or((VarId(u32::MAX), u16::MAX), |home| (home.first_inner, home.depth));
        let (shape, replacements) = (Shape::default(), replacements.into_iter());
        Self {
            shape,
            leaves: Vec::new(),
            skipped: None,
            owned: Owned::default(),
            inner_variables: Vec::new(),
            inner_cells: Vec::new(),
            consumers: Vec::new(),
            replacements,
            first_inner,
            depth,
            through: Through::Nothing,
            is_frozen: false,
        }
    }

    /// Makes `detail` part of the shape.
    pub fn note(&mut self, detail: impl Hash) {
        detail.hash(&mut self.shape);
    }

    /// Walks what is behind a reference.
    pub fn behind<T>(&mut self, through: Through, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.through;
        if outer != Through::Shared && through != Through::Nothing {
            self.through = through;
        }
        let result = inner(self);
        self.through = outer;
        result
    }

    /// Walks an iterator or closure. Behind a `&` its state stays where it is, so that a copy can tell it from its values.
    fn inside_code<T>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        let outer = (self.through, self.is_frozen);
        if self.through == Through::Shared {
            (self.through, self.is_frozen) = (Through::Mutable, true);
        }
        let result = inner(self);
        (self.through, self.is_frozen) = outer;
        result
    }

    fn leaf(&mut self, leaf: Val) -> Val {
        self.leaves.push(leaf);
        self.replacements.next().unwrap_or(leaf)
    }
}

impl Linker {
    /// Arrays in variables that are older than `home` last, and so need not be leaves.
    pub(super) fn anatomy(&mut self, val: Val, home: Option<Home>) -> Walk {
        let mut walk = Walk::new(home, Vec::new());
        self.rebuild(val, &mut walk);
        walk
    }

    /// Whether `val` owns something that can be changed in place.
    pub(in crate::link) fn has_state(&mut self, val: Val) -> bool {
        self.anatomy(val, None).leaves.iter().any(|leaf| !matches!(leaf, Val::Value(_)))
    }

    /// What `clone` would clone.
    pub(in crate::link) fn owned_by(&mut self, val: Val) -> Owned {
        let mut walk = Walk { skipped: Some(Vec::new()), ..Walk::new(None, Vec::new()) };
        self.rebuild(val, &mut walk);
        walk.owned
    }

    pub(super) fn with_leaves(&mut self, val: Val, home: Home, leaves: Vec<Val>) -> Val {
        self.rebuild(val, &mut Walk::new(Some(home), leaves))
    }

    pub(in crate::link) fn rebuild(&mut self, mut val: Val, walk: &mut Walk) -> Val {
        if let (Val::Place(place @ Place { read }), Through::Shared) = (val, walk.through)
            && !(self.is_global(read) && self.is_bulky(read))
        {
            val = Val::Value(if self.fork(place).is_some() { self.load(place) } else { read });
        }
        walk.note(core::mem::discriminant(&val));
        if walk.skipped.is_some() && self.peel_from(val, walk.through).1 == Through::Nothing {
            let bound =
                if let Val::Range(range) = val { self.held(range).start.or(self.held(range).end) } else { None };
            walk.owned.types.push(self.type_of(bound.map_or(val, Val::Value)));
            walk.owned.cells.extend(if let Val::Cell(cell) = val { Some(cell) } else { None });
        }
        match val {
            Val::Value(value) => Val::Value(self.rebuild_value(value, walk)),
            Val::Place(place) => Val::Place(self.rebuild_place(place, walk)),
            Val::Shared(held) | Val::Mutable(held) => {
                let through = if let Val::Shared(_) = val { Through::Shared } else { Through::Mutable };
                let referent = walk.behind(through, |walk| self.rebuild(self.held(held), walk));
                self.refer(through, referent)
            }
            Val::Aggregate(aggregate) => {
                let members = self.rebuild_all(self.members(aggregate).to_vec(), walk);
                self.aggregate_of_pinned(self.held(aggregate).ty, &members)
            }
            Val::Slice(slice) => {
                let Slice { base, start, len, is_array } = self.held(slice);
                let (base, start) = (self.rebuild(base, walk), self.rebuild_value(start, walk));
                walk.note(self.array_len(self.held(slice)));
                let len = if is_array { len } else { self.rebuild_value(len, walk) };
                Val::Slice(self.hold(Slice { base, start, len, is_array }))
            }
            Val::Range(range) => {
                let Range { start, end, inclusive } = self.held(range);
                let [start, end] = [start, end].each(|bound| bound.map(|bound| self.rebuild_value(bound, walk)));
                Val::Range(self.hold(Range { start, end, inclusive }))
            }
            Val::Iterator(iterator) => Val::Iterator(walk.inside_code(|walk| self.rebuild_iterator(iterator, walk))),
            Val::Closure(closure) => walk.inside_code(|walk| self.rebuild_closure(self.held(closure), walk)),
            Val::Choice(choice) => Val::Choice(self.rebuild_choice(choice, walk)),
            Val::Item(item) => {
                walk.note(self.held(item).mention);
                val
            }
            Val::Cell(_) if walk.through == Through::Nothing => walk.leaf(val),
            Val::Cell(cell) => Val::Cell(self.rebuild_borrowed_cell(cell, walk)),
        }
    }

    fn rebuild_borrowed_cell(&mut self, cell: CellId, walk: &mut Walk) -> CellId {
        let is_inner = self.cells[cell].depth > walk.depth;
        let is_shared = walk.is_frozen || walk.through == Through::Shared;
        let is_copied = (is_inner && is_shared) || matches!(self.slot(cell), Slot::Frozen(_));
        if !is_copied {
            walk.note(Some(cell));
            walk.inner_cells.extend(is_inner.then_some(cell));
            return cell;
        }
        // Nothing changes it, so its content will do where it does not last.
        walk.note(None::<CellId>);
        let content = self.content(cell);
        let (content, frozen) = (self.rebuild(content, walk), self.cell(self.state_home(), Ty::TRANSIENT));
        *self.slot(frozen) = Slot::Frozen(content);
        frozen
    }

    fn rebuild_all(&mut self, vals: Vec<Val>, walk: &mut Walk) -> Vec<Val> {
        walk.note(vals.len());
        vals.into_iter().map(|val| self.rebuild(val, walk)).collect()
    }

    pub(in crate::link) fn rebuild_choice(&mut self, choice: Id<Choice>, walk: &mut Walk) -> Id<Choice> {
        let selector = self.rebuild_value(self.held(choice).selector, walk);
        let alternatives = self.rebuild_all(self.alternatives(choice).to_vec(), walk);
        self.hold_choice(selector, &alternatives)
    }

    fn rebuild_closure(&mut self, closure: Closure, walk: &mut Walk) -> Val {
        let function = self.frames[closure.frame as usize].function;
        walk.note((function.id, closure.node));
        // The library's closures are the only users of what they capture.
        let owns = self.closure_code(closure).moves || function.is_library();
        // One that can be cloned holds no `&mut`, so what it writes is its own.
        let is_cloned = walk.skipped.is_some() && walk.through == Through::Nothing;
        walk.note(closure.consumed);
        walk.consumers.extend(closure.may_consume.then_some(closure));
        let mut captured = self.captured(closure).to_vec();
        for (position, (val, &variable)) in captured.iter_mut().zip(self.closure_code(closure).captured).enumerate() {
            let through =
                if owns || is_cloned || closure.consumes(position) { Through::Nothing } else { Through::Mutable };
            let known = walk.owned.types.len();
            *val = walk.behind(through, |walk| self.rebuild(*val, walk));
            if is_cloned && (!owns || self.is_borrowed_parameter(closure, variable)) {
                walk.owned.types.truncate(known);
            }
        }
        walk.owned.closures.extend((is_cloned && !owns).then_some(closure));
        self.with_captured(closure, &captured)
    }

    /// Whether it is better reached where it is than copied.
    fn is_bulky(&self, expr: ExprId) -> bool {
        self.module.types.has_array(self.ty(expr)) || self.module.types.is_transient(self.ty(expr))
    }

    /// Whether `path` is part of a variable that never changes and stays in scope. Its indices may do neither.
    fn lasts(&self, path: ExprId, first_inner: VarId) -> bool {
        match self.module[path].kind {
            ExprKind::Member(base, _) | ExprKind::Index(base, _) => self.lasts(base, first_inner),
            ExprKind::Variable(root) => self.facts(path).reads == 0 && (root < first_inner || self.is_global(path)),
            _ => false,
        }
    }

    pub(in crate::link) fn rebuild_value(&mut self, value: ExprId, walk: &mut Walk) -> ExprId {
        if self.is_bulky(value) && self.lasts(value, walk.first_inner) {
            return self.rebuild_path(value, walk);
        }
        walk.note(self.ty(value));
        if self.is_absent(Val::Value(value)) {
            return value;
        }
        self.readable(walk.leaf(Val::Value(value))).unwrap_or(value)
    }

    pub(in crate::link) fn rebuild_place(&mut self, place: Place, walk: &mut Walk) -> Place {
        let fork = self.fork(place);
        walk.note(fork.is_some());
        if let Some(Fork { is_first, places }) = fork {
            let is_first = self.rebuild_value(is_first, walk);
            let places = walk.behind(Through::Mutable, |walk| places.each(|place| self.rebuild_place(place, walk)));
            return self.forked_place(is_first, places);
        }
        if walk.through == Through::Nothing && !self.is_global(place.read) {
            walk.note(self.ty(place.read));
            return Place { read: self.readable(walk.leaf(Val::Place(place))).unwrap_or(place.read) };
        }
        let inner =
            self.module.root(place.read).filter(|&root| root >= walk.first_inner && !self.is_global(place.read));
        walk.note(inner.is_some() && walk.is_frozen);
        // Nothing changes it, so its value will do where its variable does not last.
        if inner.is_some() && walk.is_frozen {
            return Place { read: self.rebuild_value(place.read, walk) };
        }
        let is_deeper = |&root: &VarId| matches!(self.module[root].handle, ScopedHandle::FunVar { subscope, .. } if subscope > walk.depth);
        walk.inner_variables.extend(inner.filter(is_deeper));
        let (target, read) = (self.target(place), self.rebuild_path(place.read, walk));
        let Some(guard) = target.guard else { return Place { read } };
        let (write, guard) = (self.rebuild_path(target.write, walk), self.rebuild_value(guard, walk));
        let guarded = self.guarded_place(read, write, guard);
        Place { read: self.readable(guarded).unwrap_or(read) }
    }

    fn rebuild_path(&mut self, path: ExprId, walk: &mut Walk) -> ExprId {
        let kind = self.module[path].kind;
        walk.note(core::mem::discriminant(&kind));
        match kind {
            ExprKind::Member(base, index) => {
                let base = self.rebuild_path(base, walk);
                walk.note(index);
                self.member(base, index as usize)
            }
            ExprKind::Swizzle(base, lanes) => {
                let base = self.rebuild_path(base, walk);
                walk.note(lanes);
                self.swizzle(base, &lanes[..self.ty(path).lanes() as usize])
            }
            ExprKind::Index(base, index) => {
                let (base, index) = (self.rebuild_path(base, walk), self.convert(index, Scalar::U32));
                let index = self.rebuild_value(index, walk);
                self.element(base, index)
            }
            _ => {
                walk.note(self.module.root(path).map(|root| root.0));
                path
            }
        }
    }
}
