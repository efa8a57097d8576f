//! Checks that all the invocations of a workgroup reach each barrier, if one does.
//!
//! For each function, callees first, it builds a graph of what depends on what: values, and the control flow that
//! leads to each statement. What differs between invocations then spreads along the edges. Memory that is read at
//! the same place gives all the same value, since it would take a data race for it not to.

use crate::error::{Error, ErrorKind};
use crate::graph::{Operation, ScopedHandle};
use crate::ir::{BarrierSite, Block, ExprId, ExprKind, Function, FunctionId, Module, Stmt, VarId};

/// What something depends on: [`DIFFERS`], and a bit for each parameter. The last parameters share one.
type Causes = u64;
const DIFFERS: Causes = 1 << 63;

fn parameter(position: usize) -> Causes {
    1 << position.min(62)
}

type Node = usize;
/// The node that depends on nothing, and the one that differs between invocations.
const SAME: Node = 0;
const DIFFERENT: Node = 1;

/// What a caller needs to know of a function.
#[derive(Default)]
struct Summary {
    result: Causes,
    /// By parameter: what it depends on when the function returns.
    outputs: Vec<Causes>,
    /// Some of its barriers, with what decides whether each is reached. Together they have the causes of all.
    barriers: Vec<(Causes, BarrierSite)>,
}

/// The control flow at the jumps that leave a block.
#[derive(Clone, Copy, Default)]
struct Jumps {
    /// `break` and `continue`.
    loops: Node,
    returns: Node,
}

struct Analysis<'a> {
    module: &'a Module,
    summaries: Vec<Summary>,
    /// By node: its causes, and the nodes that depend on it.
    nodes: Vec<(Causes, Vec<Node>)>,
    /// By variable: its node, and the [`Self::step`] in which that was made.
    variables: Vec<(Node, u32)>,
    /// Counts statements outside loops. An assignment cannot change what earlier steps have read.
    step: u32,
    loop_depth: u32,
    result: Node,
    barriers: Vec<(Node, BarrierSite)>,
}

#[inline]
pub(crate) fn check_barriers(module: &Module) -> Result<(), Error> {
    if module.memory.barriers.is_empty() { Ok(()) } else { check(module) }
}

#[cold]
fn check(module: &Module) -> Result<(), Error> {
    let mut analysis = Analysis {
        module,
        summaries: Vec::new(),
        nodes: Vec::new(),
        variables: vec![(SAME, 0); module.variables.len()],
        step: 0,
        loop_depth: 0,
        result: SAME,
        barriers: Vec::new(),
    };
    module.functions.iter().for_each(|function| analysis.summarise(function));
    let mut barriers = module.stages.iter().flat_map(|stage| &analysis.summaries[stage.main.0 as usize].barriers);
    match barriers.find(|(causes, _)| causes & DIFFERS != 0) {
        Some(&(_, BarrierSite { file, line, .. })) => Err(Error { kind: ErrorKind::DivergentBarrier, file, line }),
        None => Ok(()),
    }
}

impl Analysis<'_> {
    fn summarise(&mut self, function: &Function) {
        self.nodes = vec![(0, Vec::new()), (DIFFERS, Vec::new())];
        self.result = self.node(0);
        for (position, param) in function.params.indices().enumerate() {
            self.variables[param] = (self.node(parameter(position)), self.step);
        }
        self.block(function.body, SAME);
        self.spread();
        let causes = |node: Node| self.nodes[node].0;
        let (mut barriers, mut all) = (Vec::new(), 0);
        for (control, site) in self.barriers.drain(..) {
            if barriers.is_empty() || causes(control) & !all != 0 {
                all |= causes(control);
                barriers.push((causes(control), site));
            }
        }
        let outputs = function.params.indices().map(|param| causes(self.variables[param].0)).collect();
        self.summaries.push(Summary { result: causes(self.result), outputs, barriers });
    }

    /// A node is visited once for each cause at most.
    fn spread(&mut self) {
        let mut changed: Vec<_> = (0..self.nodes.len()).filter(|&node| self.nodes[node].0 != 0).collect();
        while let Some(node) = changed.pop() {
            for edge in 0..self.nodes[node].1.len() {
                let (causes, dependent) = (self.nodes[node].0, self.nodes[node].1[edge]);
                if causes & !self.nodes[dependent].0 != 0 {
                    self.nodes[dependent].0 |= causes;
                    changed.push(dependent);
                }
            }
        }
    }

    fn node(&mut self, causes: Causes) -> Node {
        self.nodes.push((causes, Vec::new()));
        self.nodes.len() - 1
    }

    fn depend(&mut self, dependent: Node, on: Node) {
        self.nodes[on].1.push(dependent);
    }

    fn both(&mut self, a: Node, b: Node) -> Node {
        if a == SAME || b == SAME {
            return a.max(b);
        }
        let node = self.node(0);
        self.depend(node, a);
        self.depend(node, b);
        node
    }

    fn variable(&mut self, variable: VarId) -> Node {
        match self.module[variable].handle {
            ScopedHandle::FunArg(_) | ScopedHandle::FunVar { .. } => {}
            ScopedHandle::BuiltIn(built_in) if !built_in.is_same_in_workgroup() => return DIFFERENT,
            _ => return SAME,
        }
        let (earlier, step) = self.variables[variable.0 as usize];
        if step != self.step {
            let node = self.node(0);
            self.depend(node, earlier);
            self.variables[variable.0 as usize] = (node, self.step);
        }
        self.variables[variable.0 as usize].0
    }

    fn assign(&mut self, place: ExprId, value: Node, control: Node) {
        let (written, chosen) = (self.both(value, control), self.value(place, control));
        let Some(root) = self.module.root(place) else { return };
        if let variable @ 2.. = self.variable(root) {
            self.depend(variable, written);
            self.depend(variable, chosen);
        }
    }

    fn value(&mut self, expr: ExprId, control: Node) -> Node {
        let module = self.module;
        let mut node = match module[expr].kind {
            ExprKind::Variable(variable) => return self.variable(variable),
            ExprKind::Call(function, arguments) => return self.call(function, module.list(arguments), control),
            ExprKind::Operation(Operation::Atomic(_) | Operation::Subgroup(_), _) => DIFFERENT,
            ExprKind::Operation(Operation::Barrier(_), _) => {
                let sites = &module.memory.barriers;
                self.barriers
                    .push((control, sites[sites.partition_point(|site| site.expr.0 < expr.0).min(sites.len() - 1)]));
                SAME
            }
            _ => SAME,
        };
        module.for_each_child(&module[expr].kind, |child| {
            let child = self.value(child, control);
            node = self.both(node, child);
        });
        node
    }

    fn call(&mut self, function: FunctionId, arguments: &[ExprId], control: Node) -> Node {
        let nodes: Vec<_> = arguments.iter().map(|&argument| self.value(argument, control)).collect();
        let caused_by = |analysis: &mut Self, causes: Causes| {
            let node = analysis.node(causes & DIFFERS);
            let used = nodes.iter().enumerate().filter(|(position, _)| causes & parameter(*position) != 0);
            used.for_each(|(_, &argument)| analysis.depend(node, argument));
            node
        };
        let summary = core::mem::take(&mut self.summaries[function.0 as usize]);
        for &(causes, site) in &summary.barriers {
            let inside = caused_by(self, causes);
            let control = self.both(control, inside);
            self.barriers.push((control, site));
        }
        for ((param, &argument), &causes) in self.module[function].params.indices().zip(arguments).zip(&summary.outputs)
        {
            if self.module.variables[param].inout {
                let output = caused_by(self, causes);
                self.assign(argument, output, control);
            }
        }
        let result = caused_by(self, summary.result);
        self.summaries[function.0 as usize] = summary;
        result
    }

    fn block(&mut self, block: Block, mut control: Node) -> Jumps {
        let mut all = Jumps::default();
        for &stmt in self.module.block(block) {
            self.step += u32::from(self.loop_depth == 0);
            let jumps = self.statement(stmt, control);
            // Those that have jumped do not come back for the rest of the block.
            let jumped = self.both(jumps.loops, jumps.returns);
            (control, all) = (self.both(control, jumped), self.either(all, jumps));
        }
        all
    }

    fn either(&mut self, a: Jumps, b: Jumps) -> Jumps {
        Jumps { loops: self.both(a.loops, b.loops), returns: self.both(a.returns, b.returns) }
    }

    fn branches(&mut self, selector: ExprId, arms: impl IntoIterator<Item = Block>, control: Node) -> Jumps {
        let selector = self.value(selector, control);
        let inside = self.both(control, selector);
        arms.into_iter().fold(Jumps::default(), |all, arm| {
            let jumps = self.block(arm, inside);
            self.either(all, jumps)
        })
    }

    fn declare(&mut self, variable: VarId, value: ExprId, control: Node) {
        let (value, variable) = (self.value(value, control), self.variable(variable));
        self.depend(variable, value);
    }

    fn statement(&mut self, stmt: Stmt, control: Node) -> Jumps {
        match stmt {
            Stmt::Declare(variable, Some(value)) => self.declare(variable, value, control),
            Stmt::Assign(place, value) => {
                let value = self.value(value, control);
                self.assign(place, value, control);
            }
            Stmt::Evaluate(effect) => _ = self.value(effect, control),
            Stmt::If(condition, then, otherwise) => return self.branches(condition, [then, otherwise], control),
            Stmt::Switch(selector, cases, default) => {
                let arms = self.module.cases[cases.indices()].iter().filter_map(|case| case.body);
                return self.branches(selector, arms.chain([default]), control);
            }
            Stmt::Loop(counter, condition, body) => {
                let pass = self.node(0);
                self.loop_depth += 1;
                if let Some(counter) = counter {
                    self.declare(counter.variable, counter.first, control);
                    self.declare(counter.variable, counter.next, pass);
                }
                let (condition, jumps) = (condition.map_or(SAME, |it| self.value(it, pass)), self.block(body, pass));
                self.loop_depth -= 1;
                // Invocations that part in one pass need not meet again before the loop ends.
                [control, condition, jumps.loops, jumps.returns].into_iter().for_each(|cause| self.depend(pass, cause));
                return Jumps { loops: SAME, ..jumps };
            }
            Stmt::Once(body) => return Jumps { loops: SAME, ..self.block(body, control) },
            Stmt::Break | Stmt::Continue => return Jumps { loops: control, returns: SAME },
            Stmt::Return(value) => {
                let value = self.value(value, control);
                let returned = self.both(value, control);
                self.depend(self.result, returned);
                return Jumps { loops: SAME, returns: control };
            }
            Stmt::Declare(_, None) | Stmt::Discard | Stmt::EmitVertex | Stmt::EndPrimitive | Stmt::Nothing => {}
        }
        Jumps::default()
    }
}
