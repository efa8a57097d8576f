//! Runs a call of a library function whose arguments are constants.
//!
//! It knows scalars and vectors, and the instructions that [`fold`] does. At anything else it gives up.

use super::fold;
use crate::graph::{Primitive, Scalar};
use crate::ir::{Block, Counter, ExprId, ExprKind, FunctionId, Module, Run, Stmt, Ty, VarId};
use crate::link::Linker;

/// How many expressions one call may take.
const FUEL: u32 = 4096;
/// How deep they may nest, so that a long run of `let`s cannot exhaust the stack.
const MAX_DEPTH: u32 = 48;

/// A scalar is in every lane.
type Lanes = [u32; 4];

enum Exit {
    End,
    Break,
    Continue,
    Return(Lanes),
}

struct Evaluator<'a> {
    module: &'a Module,
    variables: Vec<(VarId, Lanes)>,
    fuel: u32,
    depth: u32,
}

impl Linker {
    /// The value of `call` as a literal, or else the call.
    #[cold]
    pub(in crate::link) fn folded_call(&mut self, call: ExprId) -> ExprId {
        let (ty, mut evaluator) =
            (self.ty(call), Evaluator { module: &self.module, variables: Vec::new(), fuel: FUEL, depth: 0 });
        let Some(lanes) = evaluator.value(call) else { return call };
        let lanes = lanes.map(|bits| self.literal(ty.lane(), bits));
        self.assemble(ty, &lanes[..ty.lanes() as usize])
    }
}

impl Evaluator<'_> {
    fn value(&mut self, id: ExprId) -> Option<Lanes> {
        let (module, expr) = (self.module, &self.module[id]);
        let is_known_type = expr.ty.is_scalar() || expr.ty.is_vector();
        self.fuel = self.fuel.checked_sub(1).filter(|_| is_known_type && self.depth < MAX_DEPTH)?;
        self.depth += 1;
        let lanes = match expr.kind {
            _ if expr.facts.low == expr.facts.high => [expr.facts.low; 4],
            ExprKind::Variable(variable) => match self.variable(variable) {
                Some(&mut value) => value,
                None => self.value(module.definition(id)?)?,
            },
            ExprKind::Swizzle(base, picked) => {
                self.value(base).map(|base| picked.map(|lane| base[usize::from(lane)]))?
            }
            ExprKind::Construct(parts) => self.vector(module.list(parts))?,
            ExprKind::Primitive(op, operands) => self.primitive(op, &operands, expr.ty)?,
            ExprKind::Call(function, arguments) => self.call(function, arguments)?,
            _ => return None,
        };
        self.depth -= 1;
        Some(if expr.ty.is_scalar() { [lanes[0]; 4] } else { lanes })
    }

    fn variable(&mut self, variable: VarId) -> Option<&mut Lanes> {
        self.variables.iter_mut().find(|(own, _)| *own == variable).map(|(_, value)| value)
    }

    fn declare(&mut self, variable: VarId, value: Lanes) {
        match self.variable(variable) {
            Some(old) => *old = value,
            None => self.variables.push((variable, value)),
        }
    }

    fn vector(&mut self, parts: &[ExprId]) -> Option<Lanes> {
        let (mut lanes, mut filled) = ([0; 4], 0);
        for &part in parts {
            lanes[filled..].copy_from_slice(&self.value(part)?[..4 - filled]);
            filled += self.module[part].ty.lanes() as usize;
        }
        Some(lanes)
    }

    fn primitive(&mut self, op: Primitive, operands: &[ExprId], ty: Ty) -> Option<Lanes> {
        let (source, a) = (self.module[operands[0]].ty, self.value(operands[0])?);
        let used = &a[..source.lanes() as usize];
        match op {
            Primitive::Choose => return self.value(operands[if a[0] != 0 { 1 } else { 2 }]),
            Primitive::And | Primitive::Or if (a[0] != 0) == (op == Primitive::Or) => return Some(a),
            Primitive::And | Primitive::Or => return self.value(operands[1]),
            Primitive::Any => return Some([used.contains(&1).into(); 4]),
            Primitive::All => return Some([(!used.contains(&0)).into(); 4]),
            _ => {}
        }
        let b = operands.get(1).map_or(Some(a), |&second| self.value(second))?;
        let c = operands.get(2).map_or(Some(b), |&third| self.value(third))?;
        let float = |op, a, b| fold::evaluate(op, Scalar::F32, Ty::F32, [a, b, b]);
        if op == Primitive::Dot {
            let mut products = used.iter().zip(b).map(|(&a, b)| float(Primitive::Mul, a, b));
            return products.try_fold(0, |sum, product| float(Primitive::Add, sum, product?)).map(|sum| [sum; 4]);
        }
        let mut result = [0; 4];
        for lane in 0..ty.lanes() as usize {
            result[lane] = match op {
                Primitive::Select if c[lane] != 0 => b[lane],
                Primitive::Select => a[lane],
                _ => fold::evaluate(op, source.scalar(), ty.lane(), [a[lane], b[lane], c[lane]])?,
            };
        }
        Some(result)
    }

    /// Nothing is recursive, so each variable needs only one place.
    fn call(&mut self, function: FunctionId, arguments: Run) -> Option<Lanes> {
        let (module, function) = (self.module, &self.module[function]);
        let arguments =
            module.list(arguments).iter().map(|&argument| self.value(argument)).collect::<Option<Vec<_>>>()?;
        for (param, value) in (function.params.start..).map(VarId).zip(arguments) {
            if module[param].inout {
                return None;
            }
            self.declare(param, value);
        }
        let Exit::Return(result) = self.run(function.body)? else { return None };
        Some(result)
    }

    fn run(&mut self, block: Block) -> Option<Exit> {
        for &stmt in self.module.block(block) {
            let exit = match stmt {
                Stmt::Declare(variable, value) => {
                    let value = value.map_or(Some([0; 4]), |value| self.value(value))?;
                    self.declare(variable, value);
                    continue;
                }
                Stmt::Assign(place, value) => {
                    let ExprKind::Variable(variable) = self.module[place].kind else { return None };
                    *self.variable(variable)? = self.value(value)?;
                    continue;
                }
                Stmt::If(condition, then, otherwise) => {
                    self.value(condition).and_then(|holds| self.run(if holds[0] != 0 { then } else { otherwise }))?
                }
                Stmt::Loop(counter, condition, body) => self.repeat(counter, condition, body)?,
                Stmt::Break => Exit::Break,
                Stmt::Continue => Exit::Continue,
                Stmt::Return(value) => Exit::Return(self.value(value)?),
                _ => return None,
            };
            if !matches!(exit, Exit::End) {
                return Some(exit);
            }
        }
        Some(Exit::End)
    }

    fn repeat(&mut self, counter: Option<Counter>, condition: Option<ExprId>, body: Block) -> Option<Exit> {
        let mut next = counter.map(|counter| (counter.variable, counter.first));
        loop {
            self.fuel = self.fuel.checked_sub(1)?;
            if let Some((variable, value)) = next {
                self.value(value).map(|value| self.declare(variable, value))?;
            }
            if condition.map_or(Some([1; 4]), |condition| self.value(condition))?[0] == 0 {
                return Some(Exit::End);
            }
            match self.run(body)? {
                Exit::End | Exit::Continue => next = counter.map(|counter| (counter.variable, counter.next)),
                Exit::Break => return Some(Exit::End),
                returned => return Some(returned),
            }
        }
    }
}
