//! Chooses the variables that may have half precision: those whose values reach nothing but a colour.

use super::Usage;
use crate::graph::{Primitive, ScopedHandle, StageKind};
use crate::ir::{ExprId, ExprKind, FunctionId, Module, Stmt, Ty, VarId};

/// The magnitudes that `mediump` is sure to hold.
const RANGE: core::ops::RangeInclusive<f32> = 1.0 / 16384.0..=16384.0;
/// `mediump` holds each integer up to this one.
const MAX_INTEGER: u32 = 1024;

/// Where a value goes: a variable by its number, then the result of each function, and last [`Flows::exact`].
type Sink = usize;

struct Flows<'a> {
    module: &'a Module,
    /// For each sink, the variables and results that reach it.
    sources: Vec<Vec<Sink>>,
    /// For each sink, whether it may be given a value that needs all its bits.
    is_wide: Vec<bool>,
    /// All that must not change: integers, branches, coordinates, depth and memory.
    exact: Sink,
}

#[cold]
pub(crate) fn relax_precision(module: &mut Module, usage: &Usage) {
    let Some(position) = module.stages.iter().position(|stage| stage.entry.kind == StageKind::Fragment) else { return };
    let (exact, mask) = (module.variables.len() + module.functions.len(), 1 << position);
    let mut flows = Flows { module, sources: vec![Vec::new(); exact + 1], is_wide: vec![false; exact + 1], exact };
    let mut relaxed = vec![false; module.variables.len()];
    for id in usage.functions(mask) {
        // Another stage may compute a position with it, and the library is written for full precision.
        let (function, is_own) = (&module[id], usage.function(id) == mask && !module[id].source.is_library());
        relaxed[function.params.indices()].fill(is_own);
        module.for_each_statement(function.body, &mut |stmt, _| {
            flows.statement(stmt, id);
            if let Stmt::Declare(variable, _) = stmt {
                relaxed[variable.0 as usize] = is_own;
            }
        });
    }
    let keeps_precision = flows.into_precise();
    for ((variable, is_relaxed), keeps) in module.variables.iter_mut().zip(&mut relaxed).zip(keeps_precision) {
        *is_relaxed &= variable.ty.is_float() && !variable.inout && !keeps;
        // In SPIR-V it needs an id of its own, for the decoration.
        variable.in_memory |= *is_relaxed;
    }
    module.relaxed = relaxed;
}

impl Flows<'_> {
    fn result_of(&self, function: FunctionId) -> Sink {
        self.module.variables.len() + function.0 as usize
    }

    fn sink_of(&self, place: ExprId) -> Sink {
        let is_own =
            |&root: &VarId| !matches!(self.module[root].handle, ScopedHandle::Env(_) | ScopedHandle::BuiltIn(_));
        self.module.root(place).filter(is_own).map_or(self.exact, |root| root.0 as usize)
    }

    fn statement(&mut self, stmt: Stmt, function: FunctionId) {
        let sink = match stmt {
            Stmt::Declare(variable, _) => variable.0 as usize,
            Stmt::Assign(place, _) => self.sink_of(place),
            Stmt::Return(_) => self.result_of(function),
            _ => self.exact,
        };
        stmt.children().0.into_iter().flatten().for_each(|expr| self.expr(expr, sink));
    }

    fn expr(&mut self, id: ExprId, sink: Sink) {
        let (module, expr) = (self.module, &self.module[id]);
        let mut has_extreme = self.is_extreme(id);
        module.for_each_child(&expr.kind, |child| has_extreme |= self.is_extreme(child));
        self.is_wide[sink] |= has_extreme;
        let mut sink = if expr.ty.is_integer() || has_extreme { self.exact } else { sink };
        match expr.kind {
            ExprKind::Variable(variable) => self.sources[sink].push(variable.0 as usize),
            ExprKind::Call(function, args) => {
                let result = self.result_of(function);
                self.sources[sink].push(result);
                for (&arg, param) in module.list(args).iter().zip(module[function].params.indices()) {
                    self.expr(arg, param);
                    if module.variables[param].inout {
                        let place = self.sink_of(arg);
                        self.sources[place].push(param);
                    }
                }
                return;
            }
            ExprKind::Primitive(op @ (Primitive::Bitcast | Primitive::Convert), operands) => {
                let source = &module[operands[0]];
                self.is_wide[sink] |=
                    source.ty.is_integer() && (op == Primitive::Bitcast || source.facts.high > MAX_INTEGER);
            }
            ExprKind::Primitive(op, _) if op.is_derivative() => sink = self.exact,
            ExprKind::Operation(..) => sink = self.exact,
            _ => {}
        }
        module.for_each_child(&expr.kind, |child| self.expr(child, sink));
    }

    /// Whether it is a constant with a float in it that is too large or too small.
    fn is_extreme(&self, id: ExprId) -> bool {
        let (module, expr) = (self.module, &self.module[id]);
        match (expr.known(), expr.kind) {
            _ if !expr.ty.is_float() => false,
            (Some(bits), _) => expr.ty == Ty::F32 && bits << 1 != 0 && !RANGE.contains(&f32::from_bits(bits).abs()),
            (_, ExprKind::Construct(parts)) if expr.facts.is_literal() => {
                module.list(parts).iter().any(|&part| self.is_extreme(part))
            }
            (_, ExprKind::Variable(variable)) if let ScopedHandle::Global(index) = module[variable].handle => {
                self.is_extreme(module.constants[usize::from(index)].1)
            }
            _ => false,
        }
    }

    /// For each sink, whether it is wide or reaches something exact.
    fn into_precise(mut self) -> Vec<bool> {
        let mut pending = vec![self.exact];
        while let Some(sink) = pending.pop() {
            self.is_wide[sink] = true;
            pending.append(&mut self.sources[sink]);
        }
        self.is_wide
    }
}
