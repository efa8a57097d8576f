//! `match`, as a `switch` where that is possible and as a chain of `if`s otherwise.

use super::branch::Passed;
use super::join::Sink;
use crate::graph::{Arm, Node, NodeId, Primitive};
use crate::ir::{Block, Case, ExprId, ExprKind, Run, Stmt, Ty};
use crate::link::build::MAX_SCOPES;
use crate::link::lessons::Lesson;
use crate::link::rust::Route;
use crate::link::value::Val;
use crate::link::{Flow, Linker, Stop};

/// SPIR-V allows 16,383.
const MAX_CASES: usize = 16_000;
/// Fewer tests read better as `if`s.
const MIN_SWITCH_ARMS: usize = 3;

struct Subject {
    place: NodeId,
    scrutinee: Val,
    /// If a guard may change what is there.
    route: Option<Route>,
}

impl Linker {
    #[inline(never)]
    pub(super) fn match_arms(&mut self, value: NodeId, arms: &[Arm], sink: Sink, expected: Option<Ty>) -> Flow<()> {
        let route = if self.lessons.has(Lesson::PlacesHaveRoutes) { self.matched_route(value, arms)? } else { None };
        let scrutinee = match &route {
            Some(route) => self.scrutinee_at(route, value)?,
            None => self.scrutinee(value, arms.iter().map(|arm| arm.0))?,
        };
        let earlier = core::mem::take(&mut self.scope.height);
        let result = self.arms(&Subject { place: value, scrutinee, route }, arms, sink, expected);
        self.scope.height = self.scope.height.max(earlier);
        result
    }

    fn arms(&mut self, subject: &Subject, arms: &[Arm], sink: Sink, expected: Option<Ty>) -> Flow<()> {
        let outer_jumps = core::mem::replace(&mut self.exits.outermost_left, usize::MAX);
        let result = self.each_arm(subject, arms, sink, expected);
        self.exits.outermost_left = self.exits.outermost_left.min(outer_jumps);
        result
    }

    fn each_arm(&mut self, subject: &Subject, arms: &[Arm], sink: Sink, expected: Option<Ty>) -> Flow<()> {
        let (mut tested, mut ends, mut last) = (Vec::new(), false, None);
        for (index, &Arm(pattern, guard, body)) in arms.iter().enumerate() {
            let scrutinee = self.scrutinee_now(subject)?;
            let run = move |linker: &mut Self| {
                linker.bind(pattern, scrutinee)?;
                linker.flow(body, sink, expected)
            };
            // A guard may need statements, which must run only once the earlier arms have failed.
            if !guard.is_empty() && !tested.is_empty() {
                last =
                    Some(self.block_of(|linker| {
                        linker.nested(|linker| linker.arms(subject, &arms[index..], sink, expected))
                    })?);
                break;
            }
            // rustc has proved that the arms cover every value.
            let mut test = if index + 1 == arms.len() && guard.is_empty() {
                self.boolean(true)
            } else {
                self.test(pattern, scrutinee)?
            };
            if guard.iter().any(|&each| matches!(self.frame.function.nodes.get(each), Node::Matches(..))) {
                let tests = |linker: &mut Self, passed: Passed| {
                    linker.when(test, |linker| linker.let_guard((subject.place, scrutinee), &arms[index..], passed))
                };
                let rest = |linker: &mut Self| linker.arms(subject, &arms[index + 1..], sink, expected);
                return self.chain(tests, &run, |linker| linker.nested(rest));
            }
            if let &[guard] = guard {
                let start = self.operands.writes.now;
                test = self.lazily(Primitive::And, test, |linker| {
                    linker.bind_for_guard(pattern, scrutinee)?;
                    linker.expr(guard, None)
                })?;
                self.check_matched((subject.place, scrutinee), &arms[index..], start)?;
            }
            match self.known(test) {
                Some(0) => {}
                Some(_) if tested.is_empty() => return run(self),
                Some(_) => {
                    last = Some(self.block_of(run)?);
                    break;
                }
                None => {
                    let (block, arm_ends) = self.branch(test, true, run)?;
                    tested.push((test, block));
                    ends |= arm_ends;
                }
            }
        }
        let (otherwise, last_ends) = last.unwrap_or_default();
        // In GLSL a `switch` would catch a `break` that is meant for a loop around it.
        let jumps_out = self.exits.outermost_left < self.exits.loops.len();
        match self.as_switch(&tested, otherwise).filter(|_| !jumps_out) {
            Some(switch) => self.emit(switch),
            None => self.emit_chain(&tested, otherwise, sink)?,
        }
        if ends || last_ends { Ok(()) } else { Err(Stop::Diverged) }
    }

    /// The guard of the first of `arms`, which has a `let`.
    fn let_guard(&mut self, matched: (NodeId, Val), arms: &[Arm], passed: Passed) -> Flow<()> {
        self.bind_for_guard(arms[0].0, matched.1)?;
        let (start, mut can_pass) = (self.operands.writes.now, false);
        self.all_of(arms[0].1, &mut |linker| {
            can_pass = true;
            linker.check_matched(matched, arms, start).and_then(|()| passed(linker))
        })?;
        if can_pass { Ok(()) } else { self.check_matched(matched, arms, start) }
    }

    fn scrutinee_now(&mut self, subject: &Subject) -> Flow<Val> {
        subject.route.as_ref().map_or(Ok(subject.scrutinee), |route| self.scrutinee_at(route, subject.place))
    }

    fn emit_chain(&mut self, tested: &[(ExprId, Block)], mut otherwise: Block, sink: Sink) -> Flow<()> {
        let height = (tested.len() + usize::from(self.scope.height)).saturating_sub(1);
        if height + usize::from(self.scope.depth) > MAX_SCOPES {
            return self.limit("branches inside one another, counting each arm that is no `switch` case", MAX_SCOPES);
        }
        self.scope.height = height as u16;
        for (index, &(test, then)) in tested.iter().enumerate().rev() {
            let stmt = self.if_statement(test, then, otherwise, sink);
            if index == 0 {
                self.emit(stmt);
            } else {
                otherwise = self.block_from(&[stmt]);
            }
        }
        Ok(())
    }

    /// A `switch`, if every test compares the same integer with constants, each of them once.
    fn as_switch(&mut self, tested: &[(ExprId, Block)], default: Block) -> Option<Stmt> {
        if tested.len() < MIN_SWITCH_ARMS {
            return None;
        }
        let (mut selector, mut cases) = (None, Vec::new());
        for &(test, body) in tested {
            self.collect_cases(test, &mut selector, &mut cases)?;
            cases.last_mut()?.body = Some(body);
        }
        let mut values: Vec<_> = cases.iter().map(|case| case.value).collect();
        values.sort_by_cached_key(|&value| value);
        if values.len() > MAX_CASES || values.windows(2).any(|pair| pair[0] == pair[1]) {
            return None;
        }
        let start = self.module.cases.len();
        self.module.cases.extend(cases);
        Some(Stmt::Switch(selector?, Run::since(start, &self.module.cases), default))
    }

    fn collect_cases(&self, test: ExprId, selector: &mut Option<ExprId>, cases: &mut Vec<Case>) -> Option<()> {
        match self.module[test].kind {
            ExprKind::Primitive(Primitive::Or, sides) => {
                sides.iter().try_for_each(|&side| self.collect_cases(side, selector, cases))
            }
            ExprKind::Primitive(Primitive::Eq, sides) if self.ty(sides[0]).is_integer() => {
                cases.push(Case { value: self.known(sides[1])?, body: None });
                self.module.is_same(*selector.get_or_insert(sides[0]), sides[0]).then_some(())
            }
            _ => None,
        }
    }
}
