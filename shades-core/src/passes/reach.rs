//! Finds what each stage uses, and removes the declarations that are not needed.

use crate::few::Few;
use crate::graph::{Handle, Operation, Primitive, Scalar, ScopedHandle};
use crate::ir::{
    Block, Expr, ExprId, ExprKind, Facts, FunctionId, Module, Operands, Shape, StageMask, Stmt, Ty, VarId,
};
use core::ops::RangeInclusive;

/// For each variable, function and type, the stages that use it.
pub(crate) struct Usage {
    variables: Vec<Marks>,
    /// The functions', then the types'.
    masks: Few<StageMask, 64>,
    first_type: usize,
    /// Whether integers that may have their top bit set become floats: signed ones, and unsigned ones.
    pub large_to_float: [bool; 2],
    /// In order of declaration.
    pub pairs: Few<TexturePair, 8>,
    /// The statement being walked, and the stages that reach it.
    statement: u32,
    stages: StageMask,
    loop_depth: u32,
    /// Assignments in loops, which go unless something else reads their variable.
    doubtful: Few<(VarId, u32), 8>,
}

/// A texture, and a sampler that it is used with. OpenGL binds the two as one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TexturePair {
    pub texture: VarId,
    pub sampler: Option<VarId>,
    pub stages: StageMask,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    stages: StageMask,
    /// What `stages` was before the latest mention.
    earlier: StageMask,
    /// Where it is mentioned, if that is only once: inside how many expressions, in which statement, and by what.
    depth: u16,
    statement: u32,
    mention: u32,
}

/// Values move no deeper into an expression than this, or a long run of temporaries would exhaust the stack.
const MAX_MOVE_DEPTH: u16 = 32;

impl Usage {
    #[inline]
    pub fn variable(&self, variable: VarId) -> StageMask {
        self.variables[variable.0 as usize].stages
    }

    #[inline]
    pub fn function(&self, function: FunctionId) -> StageMask {
        self.masks[function.0 as usize]
    }

    /// The functions that any of these stages use, callees first.
    #[inline]
    pub fn functions(&self, stages: StageMask) -> impl DoubleEndedIterator<Item = FunctionId> {
        (0..self.first_type as u32).map(FunctionId).filter(move |&function| self.function(function) & stages != 0)
    }

    #[inline]
    pub fn ty(&self, ty: Ty) -> StageMask {
        self.masks[self.first_type + ty.0 as usize]
    }

    #[inline]
    fn mark_type(&mut self, ty: Ty, stages: StageMask) {
        self.masks[self.first_type + ty.0 as usize] |= stages;
    }

    #[inline(always)]
    fn mark_expr(&mut self, module: &Module, id: ExprId, depth: u16) {
        let expr = &module[id];
        match &expr.kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(variable) => {
                let marks = &mut self.variables[variable.0 as usize];
                let (earlier, statement) = (marks.stages, self.statement);
                *marks = Marks { stages: earlier | self.stages, earlier, depth, statement, mention: id.0 };
            }
            ExprKind::Primitive(_, operands) => self.mark_primitive(module, expr, operands, depth + 1),
            _ => self.mark_part(module, expr, depth + 1),
        }
    }

    #[inline(never)]
    fn mark_primitive(&mut self, module: &Module, expr: &Expr, operands: &Operands, depth: u16) {
        if let ExprKind::Primitive(Primitive::Convert, _) = expr.kind {
            let source = &module[operands[0]];
            if expr.ty.is_float() && source.ty.is_integer() && !source.facts.is_natural() {
                self.large_to_float[usize::from(source.ty.scalar() == Scalar::U32)] = true;
            }
        }
        operands.for_each(
            #[inline(always)]
            |operand| self.mark_expr(module, operand, depth),
        );
    }

    /// Only jumps, so that a member or swizzle costs no stack frame.
    #[inline(never)]
    fn mark_part(&mut self, module: &Module, expr: &Expr, depth: u16) {
        match expr.kind {
            ExprKind::Member(base, _) | ExprKind::Swizzle(base, _) => self.mark_expr(module, base, depth),
            _ => self.mark_other(module, expr, depth),
        }
    }

    #[inline(never)]
    fn mark_other(&mut self, module: &Module, expr: &Expr, depth: u16) {
        let stages = self.stages;
        match expr.kind {
            ExprKind::Construct(_) | ExprKind::Zero => self.mark_type(expr.ty, stages),
            ExprKind::Call(function, _) => self.masks[function.0 as usize] |= stages,
            ExprKind::Operation(Operation::Texture(op), operands) => {
                self.mark_pair(module, module.texture_operands(op, operands))
            }
            // Any other expression has a numeric type, or part of the type of a variable or function.
            _ => {}
        }
        module.for_each_child(
            &expr.kind,
            #[inline(always)]
            |child| self.mark_expr(module, child, depth),
        );
    }

    #[inline(never)]
    fn mark_pair(&mut self, module: &Module, (texture, sampler): (VarId, Option<VarId>)) {
        if sampler.is_none() && matches!(module.types.handle(module[texture].ty), Some(Handle::Image(..))) {
            return;
        }
        match self.pairs.iter_mut().find(|pair| pair.texture == texture && pair.sampler == sampler) {
            Some(pair) => pair.stages |= self.stages,
            None => self.pairs.push(TexturePair { texture, sampler, stages: self.stages }),
        }
    }

    /// Goes backwards, so that all uses of a variable come before its declaration.
    fn mark_block(&mut self, module: &mut Module, block: Block) {
        // Up to this statement nothing is written, so a value can move forward to there.
        let (mut quiet_until, mut next_call) = (block.end.saturating_sub(1), None);
        for statement in (block.start..block.end).rev() {
            let stmt = module.stmts[statement as usize];
            let has_effects = match stmt {
                Stmt::Declare(variable, Some(value)) if module[value].facts.reads & Facts::EFFECTS == 0 => {
                    let limit = next_call.filter(|_| module[value].facts.reads == 0).unwrap_or(quiet_until);
                    self.mark_declaration(module, variable, value, statement..=limit);
                    continue;
                }
                // Each of these gets code that is cut to its shape.
                Stmt::Assign(place, _) if let Some(unread) = self.unread_local(module, place) => {
                    self.mark_unread_assignment(module, unread, statement)
                }
                Stmt::Assign(..) => self.mark_children(module, stmt, statement),
                Stmt::Return(..) => self.mark_children(module, stmt, statement),
                Stmt::If(..) => self.mark_children(module, stmt, statement),
                _ => self.mark_statement(module, statement),
            };
            // A loop's condition runs again after its body, and an argument's index again after the call.
            quiet_until = statement.saturating_sub((has_effects || matches!(stmt, Stmt::Loop(..))).into());
            next_call = has_effects.then_some(statement);
        }
    }

    /// The local variable that `place` is part of, if nothing after this point has read it.
    #[inline]
    fn unread_local(&self, module: &Module, place: ExprId) -> Option<VarId> {
        let root = module.root(place).filter(|&root| self.variable(root) == 0)?;
        (matches!(module[root].handle, ScopedHandle::FunVar { .. }) && !module.is_editable).then_some(root)
    }

    /// Removes the assignment, or in a loop leaves that until it is known whether the next pass reads the variable.
    #[inline(never)]
    fn mark_unread_assignment(&mut self, module: &mut Module, variable: VarId, statement: u32) -> bool {
        let stmt = module.stmts[statement as usize];
        if let Stmt::Assign(_, value) = stmt
            && module[value].facts.reads & Facts::EFFECTS != 0
        {
            return self.mark_children(module, stmt, statement);
        }
        if self.loop_depth == 0 {
            module.stmts[statement as usize] = Stmt::Nothing;
        } else {
            self.mark_children(module, stmt, statement);
            self.variables[variable.0 as usize] = Marks::default();
            self.doubtful.push((variable, statement));
        }
        false
    }

    /// Returns whether it calls a function that has effects.
    #[inline(never)]
    fn mark_statement(&mut self, module: &mut Module, statement: u32) -> bool {
        match module.stmts[statement as usize] {
            Stmt::Declare(variable, call) if self.variable(variable) == 0 => {
                module.stmts[statement as usize] = call.map_or(Stmt::Nothing, Stmt::Evaluate);
            }
            Stmt::Switch(_, cases, _) => {
                cases.indices().for_each(|case| self.mark_block(module, module.cases[case].body.unwrap_or_default()));
            }
            stmt @ Stmt::Loop(..) => {
                self.loop_depth += 1;
                let has_effects = self.mark_children(module, stmt, statement);
                self.loop_depth -= 1;
                return has_effects;
            }
            _ => {}
        }
        self.mark_children(module, module.stmts[statement as usize], statement)
    }

    // In a debug build each inlined copy would add to the stack that each level of blocks takes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn mark_children(&mut self, module: &mut Module, stmt: Stmt, statement: u32) -> bool {
        let ((exprs, blocks), mut reads) = (stmt.children(), 0);
        for block in blocks {
            if !block.is_empty() {
                self.mark_block(module, block);
            }
        }
        if let Stmt::If(condition, then, otherwise) = stmt
            && [then, otherwise].iter().all(|&block| module.block(block).iter().all(|it| matches!(it, Stmt::Nothing)))
            && module[condition].facts.reads & Facts::EFFECTS == 0
            && !module.is_editable
        {
            module.stmts[statement as usize] = Stmt::Nothing;
            return false;
        }
        self.statement = statement;
        // `flatten` would keep this from being unrolled.
        for expr in &exprs {
            if let Some(expr) = *expr {
                reads |= module[expr].facts.reads;
                self.mark_expr(module, expr, 0);
            }
        }
        reads & Facts::EFFECTS != 0
    }

    /// Removes a declaration that nothing uses, and a temporary whose value can stand where it is used.
    #[inline]
    fn mark_declaration(&mut self, module: &mut Module, variable: VarId, value: ExprId, quiet: RangeInclusive<u32>) {
        let (marks, declared, statement) = (self.variables[variable.0 as usize], &module[variable], *quiet.start());
        let moves = declared.anonymous
            && !declared.in_memory
            && marks.earlier == 0
            && marks.depth < MAX_MOVE_DEPTH
            && quiet.contains(&marks.statement)
            && module[value].facts.reads & Facts::NEIGHBOURS == 0;
        if marks.stages == 0 || moves {
            module.stmts[statement as usize] = Stmt::Nothing;
        }
        if marks.stages != 0 {
            let mut place = (value, statement, 0);
            if moves {
                place = (ExprId(marks.mention), marks.statement, marks.depth);
                module[place.0] = module[value];
            }
            self.statement = place.1;
            self.mark_expr(module, place.0, place.2);
        }
    }
}

pub(crate) fn remove_unreached(module: &mut Module) -> Usage {
    let first_type = module.functions.len();
    let mut usage = Usage {
        variables: vec![Marks::default(); module.variables.len()],
        masks: Few::from_elem(0, first_type + module.types.count()),
        first_type,
        large_to_float: [false; 2],
        pairs: Few::new(),
        statement: 0,
        stages: 0,
        loop_depth: 0,
        doubtful: Few::new(),
    };
    if !module.memory.workgroup.is_empty() && !module.is_editable {
        super::clearing::remove_idle_clearing(module);
    }
    for (position, stage) in module.stages.iter().enumerate() {
        usage.masks[stage.main.0 as usize] = 1 << position;
    }
    // Callers come last, so each function's stages are complete when its turn comes.
    for index in (0..module.functions.len()).rev() {
        let (stages, function) = (usage.masks[index], &module.functions[index]);
        if stages != 0 {
            module.variables[function.params.indices()].iter().for_each(|param| usage.mark_type(param.ty, stages));
            usage.mark_type(function.output, stages);
            usage.stages = stages;
            usage.mark_block(module, function.body);
        }
    }
    for &(_, statement) in usage.doubtful.iter().filter(|&&(variable, _)| usage.variable(variable) == 0) {
        module.stmts[statement as usize] = Stmt::Nothing;
    }
    for (index, variable) in module.variables.iter().enumerate().filter(|(_, variable)| !variable.ty.is_numeric()) {
        usage.mark_type(variable.ty, usage.variables[index].stages);
    }
    for ty in module.types.composites().rev() {
        let stages = usage.ty(ty);
        match module.types.shape(ty) {
            Shape::Array(element, _) | Shape::Slice(element) => usage.mark_type(element, stages),
            _ => module.types.data_members(ty).for_each(|member| usage.mark_type(member.ty, stages)),
        }
    }
    usage.pairs.sort_unstable();
    usage
}
