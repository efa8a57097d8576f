//! Checks a module that a user has changed: scopes, types, jumps, writes and depth.
//!
//! The linker's own output is right by construction, and does not come here.

use crate::error::ErrorKind;
use crate::few::Each;
use crate::graph::{Operation, ScopedHandle, StageKind, Stages};
use crate::ir::{Block, ExprId, ExprKind, Facts, FunctionId, Module, StageMask, Stmt, Ty, VarId};
use crate::tree::Describer;

/// As deep as the back ends can go on a small stack.
const MAX_DEPTH: usize = 400;

pub(crate) struct Fault {
    pub kind: ErrorKind,
    /// The variable that it is about.
    pub variable: Option<VarId>,
}

type Checked = Result<(), Box<Fault>>;

fn fault(kind: ErrorKind, variable: Option<VarId>) -> Checked {
    Err(Box::new(Fault { kind, variable }))
}

#[derive(Clone, Copy, PartialEq)]
enum Visibility {
    Hidden,
    Visible,
    Counter,
}

struct Validator<'a> {
    module: &'a Module,
    /// By function: the stages that reach it.
    reaching: Vec<StageMask>,
    function: FunctionId,
    visibility: Vec<Visibility>,
    /// The visible variables, innermost last.
    declared: Vec<VarId>,
    /// Whether `break` and `continue` have a loop.
    is_in_loop: bool,
}

pub(crate) fn validate(module: &Module) -> Checked {
    let mut validator = Validator {
        module,
        reaching: vec![0; module.functions.len()],
        function: FunctionId(0),
        visibility: vec![Visibility::Hidden; module.variables.len()],
        declared: Vec::new(),
        is_in_loop: false,
    };
    module
        .stages
        .iter()
        .zip(0..)
        .for_each(|(stage, position)| validator.reaching[stage.main.0 as usize] = 1 << position);
    for (index, function) in module.functions.iter().enumerate().rev() {
        if validator.reaching[index] != 0 {
            validator.function = FunctionId(index as u32);
            validator.scoped(|validator| {
                (function.params.start..function.params.end)
                    .for_each(|id| validator.declare(VarId(id), Visibility::Visible));
                validator.block(function.body)
            })?;
        }
    }
    Ok(())
}

/// Whether control can reach the end of `block`, as far as its form shows.
pub(crate) fn can_end(module: &Module, block: Block) -> bool {
    module.block(block).iter().all(|&stmt| match stmt {
        Stmt::Return(_) | Stmt::Discard | Stmt::Break | Stmt::Continue => false,
        Stmt::If(..) | Stmt::Switch(..) => module.blocks(stmt).any(|inner| can_end(module, inner)),
        Stmt::Loop(_, None, body) => breaks(module, body),
        Stmt::Once(body) => can_end(module, body) || breaks(module, body),
        _ => true,
    })
}

fn breaks(module: &Module, block: Block) -> bool {
    module.block(block).iter().any(|&stmt| match stmt {
        Stmt::If(_, then, otherwise) => breaks(module, then) || breaks(module, otherwise),
        _ => matches!(stmt, Stmt::Break),
    })
}

impl Validator<'_> {
    fn stages(&self) -> StageMask {
        self.reaching[self.function.0 as usize]
    }

    fn declare(&mut self, variable: VarId, visibility: Visibility) {
        self.visibility[variable.0 as usize] = visibility;
        self.declared.push(variable);
    }

    fn scoped(&mut self, check: impl FnOnce(&mut Self) -> Checked) -> Checked {
        let (outer, is_in_loop) = (self.declared.len(), self.is_in_loop);
        check(self)?;
        self.declared.drain(outer..).for_each(|variable| self.visibility[variable.0 as usize] = Visibility::Hidden);
        self.is_in_loop = is_in_loop;
        Ok(())
    }

    fn block(&mut self, block: Block) -> Checked {
        let module = self.module;
        self.scoped(|validator| {
            module.block(block).iter().try_for_each(|&stmt| match stmt {
                Stmt::If(..) | Stmt::Switch(..) | Stmt::Loop(..) | Stmt::Once(_) => validator.scoped(|validator| {
                    validator.header(stmt)?;
                    module.blocks(stmt).try_for_each(|inner| validator.block(inner))
                }),
                _ => validator.header(stmt),
            })
        })
    }

    /// All of a statement but its blocks.
    #[inline(never)]
    fn header(&mut self, stmt: Stmt) -> Checked {
        let module = self.module;
        if let Stmt::Loop(Some(counter), ..) = stmt {
            self.declare(counter.variable, Visibility::Counter);
        }
        stmt.children().0.into_iter().flatten().try_for_each(|expr| self.expr(expr, 0))?;
        match stmt {
            Stmt::Declare(variable, value) => {
                self.declare(variable, Visibility::Visible);
                value.map_or(Ok(()), |value| self.has_type(value, module[variable].ty))
            }
            Stmt::Assign(place, value) => self.writable(place).and_then(|()| self.has_type(value, module[place].ty)),
            Stmt::If(condition, ..) => self.has_type(condition, Ty::BOOL),
            Stmt::Switch(..) | Stmt::Loop(..) | Stmt::Once(_) => {
                self.is_in_loop = !matches!(stmt, Stmt::Switch(..));
                if let Stmt::Loop(_, Some(condition), _) = stmt { self.has_type(condition, Ty::BOOL) } else { Ok(()) }
            }
            Stmt::Break | Stmt::Continue if !self.is_in_loop => {
                fault(ErrorKind::InvalidEdit("a `break` or `continue` has been taken out of its loop"), None)
            }
            Stmt::Return(value) if module.types.has_data(module[self.function].output) => {
                self.has_type(value, module[self.function].output)
            }
            Stmt::Discard => self.only_in_fragment("`discard`"),
            _ => Ok(()),
        }
    }

    fn expr(&mut self, id: ExprId, depth: usize) -> Checked {
        let (module, mut checked) = (self.module, self.node(id, depth));
        module.for_each_child(&module[id].kind, |child| {
            if checked.is_ok() {
                checked = self.expr(child, depth + 1);
            }
        });
        checked
    }

    #[inline(never)]
    fn node(&mut self, id: ExprId, depth: usize) -> Checked {
        let (module, expr) = (self.module, &self.module[id]);
        match expr.kind {
            _ if depth > MAX_DEPTH => {
                fault(ErrorKind::Limit { what: "expressions inside one another", limit: MAX_DEPTH }, None)
            }
            _ if depth > 0 && expr.facts.reads & Facts::EFFECTS != 0 => {
                fault(ErrorKind::InvalidEdit("a call with effects is part of an expression"), None)
            }
            ExprKind::Variable(variable) if !self.is_in_scope(variable) => fault(
                ErrorKind::OutOfScope(Describer::default().variable(module, variable).name().to_owned()),
                Some(variable),
            ),
            ExprKind::Primitive(op, _) if op.is_derivative() => self.only_in_fragment("taking a derivative"),
            ExprKind::Operation(Operation::Texture(op), _) if op.is_derivative() => {
                self.only_in_fragment("sampling without a level of detail")
            }
            ExprKind::Operation(operation, operands) if operation.writes() => self.writable(module.list(operands)[0]),
            ExprKind::Call(function, arguments) => {
                self.reaching[function.0 as usize] |= self.stages();
                let params = &module.variables[module[function].params.indices()];
                module.list(arguments).iter().zip(params).try_for_each(|(&argument, param)| {
                    self.has_type(argument, param.ty)?;
                    if param.inout { self.writable(argument) } else { Ok(()) }
                })
            }
            _ => Ok(()),
        }
    }

    fn is_in_scope(&self, variable: VarId) -> bool {
        match self.module[variable].handle {
            ScopedHandle::FunArg(_) | ScopedHandle::FunVar { .. } => {
                self.visibility[variable.0 as usize] != Visibility::Hidden
            }
            ScopedHandle::Global(_) | ScopedHandle::Env(_) => true,
            ScopedHandle::Input(_) | ScopedHandle::Output(_) | ScopedHandle::BuiltIn(_) => {
                self.module.stages.iter().any(|stage| stage.main == self.function && stage.has_variable(variable))
            }
        }
    }

    fn writable(&self, place: ExprId) -> Checked {
        let Some(root) = self.module.root(place) else {
            return fault(ErrorKind::InvalidEdit("only a variable, or a part of one, can be written to"), None);
        };
        let is_writable = match self.visibility[root.0 as usize] {
            Visibility::Hidden => self.stages() & !self.module.writers(root) == 0,
            visibility => visibility == Visibility::Visible,
        };
        if is_writable {
            return Ok(());
        }
        fault(ErrorKind::ReadOnly(Describer::default().variable(self.module, root).name().to_owned()), Some(root))
    }

    fn has_type(&self, expr: ExprId, expected: Ty) -> Checked {
        let found = self.module[expr].ty;
        if found == expected {
            return Ok(());
        }
        let [expected, found] =
            [expected, found].each(|ty| format!("`{}`", Describer::default().ty(&self.module.types, ty)));
        fault(ErrorKind::TypeMismatch { expected, found }, None)
    }

    fn only_in_fragment(&self, what: &'static str) -> Checked {
        let mut reaching =
            self.module.stages.iter().zip(0..).filter(|(_, position)| self.stages() >> position & 1 == 1);
        match reaching.find(|(stage, _)| stage.entry.kind != StageKind::Fragment) {
            Some((stage, _)) => {
                let allowed = Stages::new(&[StageKind::Fragment]);
                fault(ErrorKind::WrongStage { what, stage: stage.entry.kind, allowed }, None)
            }
            None => Ok(()),
        }
    }
}
