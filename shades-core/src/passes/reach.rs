//! Finds what each stage uses, and removes the declarations that are not needed.

use crate::graph::{Primitive, Scalar};
use crate::ir::{Block, ExprId, ExprKind, Facts, FunctionId, Module, Shape, StageMask, Stmt, Ty, VarId};

/// For each variable, function and type, the stages that use it.
pub(crate) struct Usage {
    variables: Vec<Marks>,
    /// The functions', then the types'.
    masks: Vec<StageMask>,
    first_type: usize,
    /// Whether integers that may have their top bit set become floats: signed ones, and unsigned ones.
    pub large_to_float: [bool; 2],
    /// In order of declaration.
    pub pairs: Vec<TexturePair>,
}

/// A texture, and a sampler that it is used with. OpenGL binds the two as one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TexturePair {
    pub texture: VarId,
    pub sampler: Option<VarId>,
    pub stages: StageMask,
}

#[derive(Clone, Copy)]
struct Marks {
    stages: StageMask,
    is_repeated: bool,
    /// Where it is mentioned, if that is only once.
    statement: u32,
    depth: u16,
    mention: ExprId,
}

/// The statement being walked, and the stages that reach it.
#[derive(Clone, Copy)]
struct Walk {
    stages: StageMask,
    statement: u32,
    /// How many expressions lie around the current one.
    depth: u16,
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

    #[inline]
    pub fn ty(&self, ty: Ty) -> StageMask {
        self.masks[self.first_type + ty.0 as usize]
    }

    #[inline]
    fn mark_type(&mut self, ty: Ty, stages: StageMask) {
        self.masks[self.first_type + ty.0 as usize] |= stages;
    }

    #[inline(always)]
    fn mark_expr(&mut self, module: &Module, id: ExprId, walk: Walk) {
        match module[id].kind {
            ExprKind::Literal(_) => {}
            ExprKind::Variable(variable) => {
                let marks = &mut self.variables[variable.0 as usize];
                *marks = Marks {
                    stages: marks.stages | walk.stages,
                    is_repeated: marks.stages != 0,
                    statement: walk.statement,
                    depth: walk.depth,
                    mention: id,
                };
            }
            _ => self.mark_operation(module, id, walk),
        }
    }

    fn mark_operation(&mut self, module: &Module, id: ExprId, mut walk: Walk) {
        walk.depth += 1;
        if let ExprKind::Primitive(op, operands) = &module[id].kind
            && *op != Primitive::Convert
            && let [left, right] = operands[..]
        {
            self.mark_expr(module, left, walk);
            return self.mark_expr(module, right, walk);
        }
        self.mark_other(module, id, walk);
    }

    #[inline(never)]
    fn mark_other(&mut self, module: &Module, id: ExprId, walk: Walk) {
        let (expr, stages) = (&module[id], walk.stages);
        match expr.kind {
            ExprKind::Construct(_) | ExprKind::Zero => self.mark_type(expr.ty, stages),
            ExprKind::Call(function, _) => self.masks[function.0 as usize] |= stages,
            ExprKind::Texture(op, operands) => {
                let (texture, sampler) = module.texture_operands(op, operands);
                match self.pairs.iter_mut().find(|pair| pair.texture == texture && pair.sampler == sampler) {
                    Some(pair) => pair.stages |= stages,
                    None => self.pairs.push(TexturePair { texture, sampler, stages }),
                }
            }
            ExprKind::Primitive(Primitive::Convert, converted) => {
                let source = &module[converted[0]];
                if expr.ty.is_float() && source.ty.is_integer() && !source.facts.is_natural() {
                    self.large_to_float[usize::from(source.ty.scalar() == Scalar::U32)] = true;
                }
            }
            // Any other expression has a numeric type, or part of the type of a variable or function.
            _ => {}
        }
        module.for_each_child(
            &expr.kind,
            #[inline(always)]
            |child| self.mark_expr(module, child, walk),
        );
    }

    /// Goes backwards, so that all uses of a variable come before its declaration.
    fn mark_block(&mut self, module: &mut Module, block: Block, stages: StageMask) {
        // Up to this statement nothing is written, so a value can move forward to there.
        let (mut quiet_until, mut next_call) = (block.end.saturating_sub(1), None);
        for statement in (block.start..block.end).rev() {
            let walk = Walk { stages, statement, depth: 0 };
            match module.stmts[statement as usize] {
                Stmt::Declare(variable, Some(value)) if module[value].facts.reads & Facts::EFFECTS == 0 => {
                    let limit = next_call.filter(|_| module[value].facts.reads == 0).unwrap_or(quiet_until);
                    self.mark_declaration(module, variable, value, walk, limit);
                    continue;
                }
                Stmt::Declare(variable, call) if self.variable(variable) == 0 => {
                    module.stmts[statement as usize] = call.map_or(Stmt::Nothing, Stmt::Evaluate);
                }
                Stmt::Switch(_, cases, _) => {
                    cases
                        .indices()
                        .for_each(|case| self.mark_block(module, module.cases[case].body.unwrap_or_default(), stages));
                }
                _ => {}
            }
            let stmt = module.stmts[statement as usize];
            let (exprs, blocks) = stmt.children();
            // A loop's condition runs again after its body, and an argument's index again after the call.
            let has_effects = exprs.iter().flatten().any(|&expr| module[expr].facts.reads & Facts::EFFECTS != 0);
            quiet_until = statement.saturating_sub((has_effects || matches!(stmt, Stmt::Loop(..))).into());
            next_call = has_effects.then_some(statement);
            for block in blocks {
                if !block.is_empty() {
                    self.mark_block(module, block, stages);
                }
            }
            for expr in exprs.into_iter().flatten() {
                self.mark_expr(module, expr, walk);
            }
        }
    }

    /// Removes a declaration that nothing uses, and a temporary whose value can stand where it is used.
    #[inline]
    fn mark_declaration(
        &mut self,
        module: &mut Module,
        variable: VarId,
        value: ExprId,
        mut walk: Walk,
        quiet_until: u32,
    ) {
        let (marks, declared) = (self.variables[variable.0 as usize], &module[variable]);
        let moves = declared.anonymous
            && !declared.in_memory
            && !marks.is_repeated
            && marks.depth < MAX_MOVE_DEPTH
            && (walk.statement..=quiet_until).contains(&marks.statement)
            && module[value].facts.reads & Facts::NEIGHBOURS == 0;
        if marks.stages == 0 || moves {
            module.stmts[walk.statement as usize] = Stmt::Nothing;
        }
        if marks.stages != 0 {
            if moves {
                module[marks.mention] = module[value];
                (walk.statement, walk.depth) = (marks.statement, marks.depth);
            }
            self.mark_expr(module, if moves { marks.mention } else { value }, walk);
        }
    }
}

pub(crate) fn remove_unreached(module: &mut Module) -> Usage {
    let first_type = module.functions.len();
    let mut usage = Usage {
        variables: vec![
            Marks { stages: 0, is_repeated: false, statement: 0, depth: 0, mention: ExprId(0) };
            module.variables.len()
        ],
        masks: vec![0; first_type + module.types.count()],
        first_type,
        large_to_float: [false; 2],
        pairs: Vec::new(),
    };
    for (position, stage) in module.stages.iter().enumerate() {
        usage.masks[stage.main.0 as usize] = 1 << position;
    }
    // Callers come last, so each function's stages are complete when its turn comes.
    for index in (0..module.functions.len()).rev() {
        let (stages, function) = (usage.masks[index], &module.functions[index]);
        if stages != 0 {
            module.variables[function.params.indices()].iter().for_each(|param| usage.mark_type(param.ty, stages));
            usage.mark_type(function.output, stages);
            usage.mark_block(module, function.body, stages);
        }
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
