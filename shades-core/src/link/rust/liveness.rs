//! Whether a function reads a variable again after a closure has captured it.
//!
//! The graph does not show whether a closure moves a variable or borrows it. For one that is not read again,
//! a copy is right either way. Any other is shared, and `doubts.rs` refuses it where that could show.

use crate::graph::{self, Arm, ClosureCode, Node, NodeId, Pattern, PatternId, VariableId};
use crate::ir::Ty;
use crate::link::{Flow, Linker};

/// How many levels of the search take the stack of one level of linking.
const LEVELS_PER_NODE: usize = 3;

/// Each with the type that has it.
type Fields<'a> = &'a [(Ty, &'static str)];

/// A variable, or the part of one behind these fields.
#[derive(Clone, Copy)]
pub(super) struct Path<'a> {
    pub variable: VariableId,
    pub fields: Fields<'a>,
}

/// What an expression takes of its operand.
#[derive(Clone, Default)]
pub(super) enum Taken {
    #[default]
    Whole,
    /// What these test or bind.
    Patterns(Vec<PatternId>),
    /// As `..rest` does.
    AllBut(graph::Fields),
}

impl Taken {
    pub fn by_arms(arms: &[Arm]) -> Self {
        Self::Patterns(arms.iter().map(|arm| arm.0).collect())
    }

    /// For a result of [`Linker::taken_of`], which has no wildcards.
    pub fn is_nothing(&self) -> bool {
        matches!(self, Self::Patterns(all) if all.is_empty())
    }
}

/// What becomes of the captured value.
#[derive(Default)]
pub(super) struct Fate {
    pub is_read: bool,
    /// It belongs to a closure around this one, whose next call or whose function may read it.
    pub is_left: bool,
    /// The left sides of the assignments that replace it.
    pub assignees: Vec<NodeId>,
}

/// Follows the paths of control. Each method is told whether the variable may still hold the value, and tells that in turn.
struct Search<'a> {
    linker: &'a Linker,
    /// The nodes after which the variable has the value.
    starts: &'a [NodeId],
    path: Path<'a>,
    fate: Fate,
    /// For each open label, whether the value reaches a `break` and a `continue`.
    labels: Vec<[bool; 2]>,
    is_returned: bool,
    /// Whether it is in a closure, which needs all that it mentions from the start.
    is_captured: bool,
    /// The loops that it goes round.
    repeated: Vec<NodeId>,
    /// How much deeper the stack lets it go, or `None` once that was not enough.
    room: Option<usize>,
}

impl Linker {
    /// `starts` are a closure, or the left sides of assignments in one body.
    pub(super) fn fate_after(&mut self, starts: &[NodeId], path: Path) -> Flow<Fate> {
        let function = self.frame.function;
        let outer = (starts[0] + 1..function.nodes.count() as NodeId).find_map(|id| match function.nodes.get(id) {
            Node::Closure(code) if code.first <= starts[0] => Some(code),
            _ => None,
        });
        let (first, body) = outer.map_or((0, function.body), |code| (code.first, code.body));
        let mut repeated = Vec::new();
        loop {
            self.spend(body.saturating_sub(first) as usize / 8)?;
            let (known, fate, labels) = (repeated.len(), Fate::default(), Vec::new());
            let room = Some((self.stack_depth - self.depth) * LEVELS_PER_NODE);
            let mut search = Search {
                linker: self,
                starts,
                path,
                fate,
                labels,
                is_returned: false,
                is_captured: false,
                repeated,
                room,
            };
            let lasts = search.node(body, false) || search.is_returned;
            if search.room.is_none() {
                return self.too_deep();
            }
            if search.repeated.len() == known {
                let is_left = lasts && outer.is_some_and(|code| code.captured.contains(&path.variable));
                return Ok(Fate { is_left, ..search.fate });
            }
            repeated = search.repeated;
        }
    }

    /// What is taken of one field of a `ty`. `None` if that cannot be had without the whole.
    pub(super) fn taken_of(&self, taken: &Taken, ty: Ty, name: &str) -> Option<Taken> {
        let (types, patterns) = (&self.module.types, &self.frame.function.patterns);
        let (mut open, mut found) = match taken {
            Taken::Patterns(all) if types.variants(ty).is_empty() => (all.clone(), Vec::new()),
            Taken::AllBut(given) if given.iter().any(|field| field.0 == name) => (Vec::new(), Vec::new()),
            Taken::AllBut(_) => return Some(Taken::Whole),
            _ => return None,
        };
        while let Some(pattern) = open.pop() {
            match patterns.get(pattern) {
                Pattern::Wild => {}
                Pattern::Or(cases) => open.extend(cases),
                Pattern::Struct(_, fields) => found.extend(fields.iter().filter(|it| it.0 == name).map(|it| it.1)),
                Pattern::Tuple(_, before, after) => {
                    let members = types.members(ty);
                    let pairs = members.iter().zip(before).chain(members.iter().rev().zip(after.iter().rev()));
                    found.extend(pairs.filter(|(member, _)| member.name == name).map(|(_, &inner)| inner));
                }
                _ => return None,
            }
        }
        found.retain(|&inner| !matches!(patterns.get(inner), Pattern::Wild));
        Some(Taken::Patterns(found))
    }
}

impl Search<'_> {
    fn node(&mut self, id: NodeId, holds: bool) -> bool {
        self.deeper(|search| search.expression(id, holds))
    }

    fn deeper<T: Default>(&mut self, inner: impl FnOnce(&mut Self) -> T) -> T {
        self.room = self.room.and_then(|room| room.checked_sub(1));
        let result = if self.room.is_some() { inner(self) } else { T::default() };
        self.room = self.room.map(|room| room + 1);
        result
    }

    fn all(&mut self, nodes: impl IntoIterator<Item = NodeId>, mut holds: bool) -> bool {
        for id in nodes {
            holds = self.node(id, holds);
        }
        holds
    }

    fn expression(&mut self, id: NodeId, holds: bool) -> bool {
        match self.linker.frame.function.nodes.get(id) {
            Node::Int(_) | Node::I32(_) | Node::U32(_) | Node::Float(_) | Node::Bool(_) => holds,
            Node::Constant(_) | Node::Item(..) => holds,
            Node::Variable(_) | Node::Field(..) | Node::Index(..) => self.place(id, holds),
            Node::Closure(code) => self.capture(code, holds) || self.starts.contains(&id),
            Node::Typed(inner, _) | Node::Repeat(inner, _) | Node::Cast(inner, _) | Node::Body(inner, _) => {
                self.node(inner, holds)
            }
            Node::Borrow(inner) | Node::BorrowMut(inner) | Node::Deref(inner, _) | Node::Neg(inner, _) => {
                self.node(inner, holds)
            }
            Node::Tuple(nodes) | Node::Array(nodes) | Node::Call(_, nodes) | Node::Block(nodes, _) => {
                self.all(nodes.iter().copied(), holds)
            }
            Node::Struct(_, &(_, fields, rest)) => {
                let holds = self.all(fields.iter().map(|field| field.1), holds);
                rest.map_or(holds, |rest| self.parts(rest, holds, Taken::AllBut(fields)))
            }
            Node::Range(start, end, _) => self.all(start.into_iter().chain(end), holds),
            Node::Binary(_, left, right, _) => self.all([left, right], holds),
            Node::CallValue(callee, &(args, ..)) => {
                let holds = self.all([callee].into_iter().chain(args.iter().copied()), holds);
                self.read(callee, holds)
            }
            Node::And(..) | Node::Or(..) | Node::Not(..) | Node::Matches(..) => self.test(id, holds) != [false; 2],
            Node::Assign(place, value) => self.assignment(place, value, holds) || self.starts.contains(&place),
            // Either side may run first.
            Node::Compound(_, place, value, _) => {
                let holds = self.all([place, value], holds);
                self.read(place, holds)
            }
            node => self.control(id, node, holds),
        }
    }

    fn control(&mut self, id: NodeId, node: Node, holds: bool) -> bool {
        match node {
            Node::Let(pattern, value) => self.matched(value, pattern, holds) && !self.binds(pattern),
            Node::LetElse(pattern, value, otherwise) => {
                let holds = self.matched(value, pattern, holds);
                self.node(otherwise, holds);
                holds && !self.binds(pattern)
            }
            Node::Declare(variable, _) => holds && variable != self.path.variable,
            Node::If(&(conditions, then, otherwise)) => {
                let [passed, failed] = self.tests(conditions, holds);
                self.node(then, passed) | self.all(otherwise, failed)
            }
            Node::Match(value, arms) => self.arms(value, arms, holds),
            Node::Labelled(body) => {
                self.labels.push([false; 2]);
                self.node(body, holds) | self.labels.pop().is_some_and(|[breaks, _]| breaks)
            }
            Node::While(conditions, body) => self.repeat(id, body, holds, &|it, holds| it.tests(conditions, holds)),
            Node::For(pattern, items, body, _) => {
                let holds = self.node(items, holds);
                self.repeat(id, body, holds, &|it, holds| [holds && !it.binds(pattern), holds])
            }
            Node::Break(label, value) => {
                let holds = self.all(value, holds);
                self.labels[label as usize][0] |= holds;
                false
            }
            Node::Continue(label) => {
                self.labels[label as usize][1] |= holds;
                false
            }
            Node::Return(value) => {
                self.is_returned |= self.all(value, holds);
                false
            }
            Node::Try(value, ..) => {
                let holds = self.node(value, holds);
                self.is_returned |= holds;
                holds
            }
            Node::Panic => false,
            _ => unreachable!("the caller has dealt with the others"),
        }
    }

    /// Where the condition has passed, and where it has failed.
    fn test(&mut self, id: NodeId, holds: bool) -> [bool; 2] {
        match self.linker.frame.function.nodes.get(id) {
            Node::And(left, right) => self.deeper(|search| search.tests(&[left, right], holds)),
            Node::Or(left, right) => self.deeper(|search| {
                let [early, undecided] = search.test(left, holds);
                let [late, failed] = search.test(right, undecided);
                [early || late, failed]
            }),
            Node::Not(inner, _) => {
                let [passed, failed] = self.deeper(|search| search.test(inner, holds));
                [failed, passed]
            }
            Node::Matches(pattern, value) => {
                let holds = self.matched(value, pattern, holds);
                [holds && !self.binds(pattern), holds]
            }
            _ => [self.node(id, holds); 2],
        }
    }

    fn tests(&mut self, conditions: &[NodeId], holds: bool) -> [bool; 2] {
        conditions.iter().fold([holds, false], |[holds, early], &condition| {
            let [passed, failed] = self.test(condition, holds);
            [passed, early || failed]
        })
    }

    fn arms(&mut self, value: NodeId, arms: &[Arm], holds: bool) -> bool {
        let (mut untaken, mut after) = (self.parts(value, holds, Taken::by_arms(arms)), false);
        for &Arm(pattern, guard, body) in arms {
            let [passed, failed] = self.tests(guard, untaken && !self.binds(pattern));
            untaken |= failed;
            after |= self.node(body, passed);
        }
        after
    }

    fn repeat(&mut self, id: NodeId, body: NodeId, holds: bool, head: &dyn Fn(&mut Self, bool) -> [bool; 2]) -> bool {
        let goes_round = self.repeated.contains(&id);
        self.labels.push([false; 2]);
        let [entered, ended] = head(self, holds || goes_round);
        let (at_end, [breaks, continues]) = (self.node(body, entered), self.labels.pop().unwrap_or_default());
        self.repeated.extend(((at_end || continues) && !holds && !goes_round).then_some(id));
        ended || breaks
    }

    fn binds(&self, pattern: PatternId) -> bool {
        self.linker.has_binding(pattern, &|variable, _| variable == self.path.variable)
    }

    fn matched(&mut self, value: NodeId, pattern: PatternId, holds: bool) -> bool {
        self.parts(value, holds, Taken::Patterns(vec![pattern]))
    }

    /// Follows `whole`, of which only what is `taken` is read.
    fn parts(&mut self, whole: NodeId, holds: bool, mut taken: Taken) -> bool {
        let Some(path) = self.below(whole) else { return self.node(whole, holds) };
        for &(ty, name) in path {
            taken = self.linker.taken_of(&taken, ty, name).unwrap_or_default();
        }
        let is_wild = |&pattern: &PatternId| matches!(self.linker.frame.function.patterns.get(pattern), Pattern::Wild);
        if matches!(&taken, Taken::Patterns(all) if all.iter().all(is_wild)) { holds } else { self.node(whole, holds) }
    }

    /// The fields that lead from `place` to the value, if that is part of it.
    fn below(&self, place: NodeId) -> Option<Fields<'_>> {
        let (base, names) = self.fields_of(place);
        let (above, below) = self.path.fields.split_at_checked(names.len())?;
        let is_ours =
            matches!(self.linker.frame.function.nodes.get(base), Node::Variable(it) if it == self.path.variable);
        (is_ours && above.iter().map(|field| field.1).eq(names)).then_some(below)
    }

    /// A place is read after its indices have run.
    fn place(&mut self, id: NodeId, holds: bool) -> bool {
        let holds = match self.linker.frame.function.nodes.get(self.fields_of(id).0) {
            Node::Variable(_) => holds,
            Node::Index(base, index, _) => self.all([base, index], holds),
            _ => self.node(self.fields_of(id).0, holds),
        };
        self.read(id, holds)
    }

    fn read(&mut self, place: NodeId, holds: bool) -> bool {
        let (base, names) = self.fields_of(place);
        match self.linker.frame.function.nodes.get(base) {
            Node::Variable(variable) => {
                self.fate.is_read |= (holds || self.is_captured) && self.overlaps(variable, &names)
            }
            Node::Index(base, ..) | Node::Deref(base, _) => return self.read(base, holds),
            _ => {}
        }
        holds
    }

    fn assignment(&mut self, place: NodeId, value: NodeId, holds: bool) -> bool {
        let holds = self.node(value, holds);
        if self.below(place).is_some() && !self.is_captured {
            self.fate.assignees.extend(holds.then_some(place));
            return false;
        }
        self.node(place, holds)
    }

    fn capture(&mut self, code: &ClosureCode, holds: bool) -> bool {
        if (holds || self.is_captured) && code.captured.contains(&self.path.variable) {
            let outer = (core::mem::take(&mut self.labels), core::mem::replace(&mut self.is_captured, true));
            self.node(code.body, false);
            (self.labels, self.is_captured) = outer;
        }
        holds
    }

    /// What `id` takes fields of, and their names in that order.
    fn fields_of(&self, mut id: NodeId) -> (NodeId, Vec<&'static str>) {
        let mut names = Vec::new();
        while let Node::Field(base, name) = self.linker.frame.function.nodes.get(id) {
            names.insert(0, name);
            id = base;
        }
        (id, names)
    }

    fn overlaps(&self, variable: VariableId, names: &[&str]) -> bool {
        let (types, module) = (&self.linker.module.types, self.linker.frame.function.module);
        // Any other name goes through `Deref`, which is given the whole.
        let is_field =
            |ty, name| types.members(ty).iter().any(|it| it.name == name) && !types.impls(ty).hides(name, module);
        let fork = self.path.fields.iter().zip(names).find(|((_, own), name)| own != *name);
        variable == self.path.variable && fork.is_none_or(|(&(ty, _), &name)| !is_field(ty, name))
    }
}
