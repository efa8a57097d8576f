//! Makes the nodes, from the module's own definition of each one's children.

use super::kind::Position;
use super::{DataType, Item, Kind, Literal, Node, Record, Variable};
use crate::graph::{ScopedHandle, Stages};
use crate::hash::Map;
use crate::ir::{Block, ExprId, ExprKind, FunctionId, Module, Run, Shape, Stmt, Ty, Types, VarId};
use crate::passes::Usage;
use std::sync::Arc;

/// One that no other call returns. It only tells things apart, and never reaches the output.
pub(crate) fn unique_number() -> u64 {
    use core::sync::atomic::{AtomicU64, Ordering};
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// Gives types and variables their public form.
#[derive(Default)]
pub(crate) struct Describer {
    /// See [`Variable::owner`].
    pub owner: u64,
    types: Map<Ty, DataType>,
}

impl Describer {
    /// For a program that no other describer has.
    pub fn new() -> Self {
        Self { owner: unique_number(), ..Self::default() }
    }

    pub fn ty(&mut self, types: &Types, ty: Ty) -> DataType {
        match ty {
            _ if ty.is_scalar() => DataType::Scalar(ty.scalar()),
            _ if ty.is_vector() => DataType::Vector(ty.scalar(), ty.lanes()),
            _ if ty.is_matrix() => DataType::Matrix(ty.lanes()),
            _ if !types.has_data(ty) && !types.is_transient(ty) => DataType::Unit,
            _ => self.types.get(&ty).cloned().unwrap_or_else(|| self.composite(types, ty)),
        }
    }

    fn composite(&mut self, types: &Types, ty: Ty) -> DataType {
        let described = match (types.shape(ty), types.element(ty)) {
            (_, Some((element, len))) => DataType::Array(Arc::new(self.ty(types, element)), len),
            (Shape::Record(record), _) => {
                let fields = types.data_members(ty).map(|member| (member.name, self.ty(types, member.ty)));
                DataType::Record(record.name, fields.collect())
            }
            _ => DataType::Opaque,
        };
        self.types.insert(ty, described.clone());
        described
    }

    pub fn variable(&mut self, module: &Module, id: VarId) -> Variable {
        let declared = &module[id];
        let name = match declared.handle {
            ScopedHandle::BuiltIn(built_in) => format!("{built_in:?}").into(),
            ScopedHandle::Input(_) | ScopedHandle::Output(_) => {
                let mut varyings = module.stages.iter().flat_map(|stage| stage.inputs.iter().chain(&stage.outputs));
                varyings.find(|varying| varying.variable == id).map_or("", |varying| &varying.name).into()
            }
            _ => declared.name.into(),
        };
        Variable { id, owner: self.owner, name, handle: declared.handle, ty: self.ty(&module.types, declared.ty) }
    }
}

struct Snapshot<'a> {
    module: &'a Module,
    describer: &'a mut Describer,
    records: Vec<Record>,
    /// The node whose children are being added.
    parent: u32,
    variables: Vec<Option<Variable>>,
    functions: Vec<u32>,
}

/// The root of all that the stages reach.
pub(crate) fn snapshot(module: &Module, usage: &Usage, describer: &mut Describer) -> Node {
    let (variables, functions) = (vec![None; module.variables.len()], vec![0; module.functions.len()]);
    let records = Vec::with_capacity(module.exprs.len() + module.stmts.len());
    let mut snapshot = Snapshot { module, describer, records, parent: 0, variables, functions };
    snapshot.node(Item::Declaration, Kind::Program, Ty::UNIT, |snapshot| {
        for &(constant, value) in module.constants.iter().filter(|&&(constant, _)| usage.variable(constant) != 0) {
            let kind = Kind::Constant(snapshot.variable(constant));
            snapshot.node(Item::Declaration, kind, module[constant].ty, |snapshot| snapshot.expr(value, false));
        }
        let functions = (0..module.functions.len() as u32).map(FunctionId);
        functions.filter(|&id| usage.function(id) != 0).for_each(|id| snapshot.function(id, usage));
    });
    Node { tree: snapshot.records.into(), index: 0 }
}

impl Snapshot<'_> {
    fn node(&mut self, item: Item, kind: Kind, ty: Ty, children: impl FnOnce(&mut Self)) {
        let (index, parent) = (self.open(item, kind, ty), self.parent);
        self.parent = index;
        children(self);
        (self.records[index as usize].end, self.parent) = (self.records.len() as u32, parent);
    }

    #[inline(never)]
    fn open(&mut self, item: Item, kind: Kind, ty: Ty) -> u32 {
        let (ty, parent) = (self.describer.ty(&self.module.types, ty), self.parent);
        let depth = self.records.get(parent as usize).map_or(0, |parent| parent.depth + 1);
        self.records.push(Record { item, kind, ty, parent, end: 0, depth, is_written: false });
        self.records.len() as u32 - 1
    }

    fn variable(&mut self, id: VarId) -> Variable {
        self.variables[id.0 as usize].get_or_insert_with(|| self.describer.variable(self.module, id)).clone()
    }

    fn function(&mut self, id: FunctionId, usage: &Usage) {
        let (module, function) = (self.module, &self.module[id]);
        let reaching = module.stages.iter().enumerate().filter(|(position, _)| usage.function(id) >> position & 1 == 1);
        let kind = Kind::Function {
            name: function.source.name,
            stages: Stages::new(&reaching.map(|(_, stage)| stage.entry.kind).collect::<Vec<_>>()),
            entry: module.stages.iter().find(|stage| stage.main == id).map(|stage| stage.entry.kind),
            is_library: function.source.is_library(),
        };
        self.functions[id.0 as usize] = self.records.len() as u32;
        self.node(Item::Function(id), kind, function.output, |snapshot| {
            for param in (function.params.start..function.params.end).map(VarId) {
                let kind = Kind::Parameter(snapshot.variable(param));
                snapshot.node(Item::Declaration, kind, module[param].ty, |_| {});
            }
            snapshot.block(function.body, Kind::Block);
        });
    }

    fn block(&mut self, block: Block, kind: Kind) {
        self.node(Item::Block(block), kind, Ty::UNIT, |snapshot| {
            for index in block.start..block.end {
                if let Some((kind, ty)) = snapshot.statement_kind(snapshot.module.stmts[index as usize]) {
                    snapshot.node(Item::Statement(index), kind, ty, |snapshot| snapshot.statement_children(index));
                }
            }
        });
    }

    #[inline(never)]
    fn statement_kind(&mut self, stmt: Stmt) -> Option<(Kind, Ty)> {
        let kind = match stmt {
            Stmt::Declare(variable, _) => {
                return Some((Kind::Declare(self.variable(variable)), self.module[variable].ty));
            }
            Stmt::Assign(..) => Kind::Assign,
            Stmt::Evaluate(_) => Kind::Evaluate,
            Stmt::If(..) => Kind::If,
            Stmt::Switch(..) => Kind::Switch,
            Stmt::Loop(counter, ..) => Kind::Loop { counter: counter.map(|counter| self.variable(counter.variable)) },
            Stmt::Once(_) => Kind::Once,
            Stmt::Break => Kind::Break,
            Stmt::Continue => Kind::Continue,
            Stmt::Return(_) => Kind::Return,
            Stmt::Discard => Kind::Discard,
            Stmt::EmitVertex => Kind::EmitVertex,
            Stmt::EndPrimitive => Kind::EndPrimitive,
            Stmt::Nothing => return None,
        };
        Some((kind, Ty::UNIT))
    }

    fn statement_children(&mut self, index: u32) {
        let (module, stmt) = (self.module, self.module.stmts[index as usize]);
        let ([first, second, last], [block, otherwise]) = stmt.children();
        if matches!(stmt, Stmt::Return(value) if !module.types.has_data(module[value].ty)) {
            return;
        }
        first.into_iter().for_each(|expr| self.expr(expr, matches!(stmt, Stmt::Assign(..))));
        second.into_iter().for_each(|expr| self.expr(expr, false));
        match stmt {
            Stmt::Switch(selector, cases, _) => self.cases(module[selector].ty, cases, block),
            Stmt::If(..) | Stmt::Loop(..) | Stmt::Once(_) => self.block(block, Kind::Block),
            _ => {}
        }
        if !otherwise.is_empty() {
            self.block(otherwise, Kind::Block);
        }
        last.into_iter().for_each(|expr| self.expr(expr, false));
    }

    fn cases(&mut self, selector: Ty, cases: Run, default: Block) {
        let mut values = Vec::new();
        for case in &self.module.cases[cases.indices()] {
            values.push(Literal::new(selector.scalar(), case.value));
            case.body.into_iter().for_each(|body| self.block(body, Kind::Case(core::mem::take(&mut values))));
        }
        self.block(default, Kind::Case(Vec::new()));
    }

    fn expr(&mut self, id: ExprId, is_written: bool) {
        let (module, expr, kind) = (self.module, &self.module[id], self.expr_kind(id));
        self.node(Item::Expr(id), kind, expr.ty, |snapshot| {
            snapshot.records[snapshot.parent as usize].is_written = is_written;
            let mut position = 0;
            module.for_each_child(&expr.kind, |child| {
                snapshot.expr(child, module.writes_child(expr, position, is_written));
                position += 1;
            });
        });
    }

    #[inline(never)]
    fn expr_kind(&mut self, id: ExprId) -> Kind {
        let (module, expr) = (self.module, &self.module[id]);
        match expr.kind {
            ExprKind::Literal(bits) => Kind::Literal(Literal::new(expr.ty.scalar(), bits)),
            ExprKind::Zero => Kind::Zero,
            ExprKind::Variable(variable) => Kind::Variable(self.variable(variable)),
            ExprKind::Construct(_) => Kind::Construct,
            ExprKind::Member(base, index) => Kind::Field(module.types.members(module[base].ty)[index as usize].name),
            ExprKind::Swizzle(_, lanes) => {
                let lanes = &lanes[..expr.ty.lanes() as usize];
                Kind::Swizzle(lanes.iter().map(|&lane| ['x', 'y', 'z', 'w'][usize::from(lane)]).collect())
            }
            ExprKind::Index(..) => Kind::Index,
            ExprKind::Primitive(op, _) => Kind::Primitive(op),
            ExprKind::Operation(op, _) => Kind::Operation(op),
            ExprKind::Call(id, _) => {
                Kind::Call { name: module[id].source.name, function: Position(self.functions[id.0 as usize]) }
            }
        }
    }
}
