//! Finds what each stage uses, and removes the declarations that nothing does.

use crate::ir::{Block, ExprId, ExprKind, FunctionId, Module, Shape, StageMask, Stmt, Ty, VarId};

/// For each variable, function and type, the stages that use it.
pub(crate) struct Usage {
    /// The variables', then the functions', then the types'.
    masks: Vec<StageMask>,
    first_function: usize,
    first_type: usize,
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

impl Usage {
    #[inline]
    pub fn variable(&self, variable: VarId) -> StageMask {
        self.masks[variable.0 as usize]
    }

    #[inline]
    pub fn function(&self, function: FunctionId) -> StageMask {
        self.masks[self.first_function + function.0 as usize]
    }

    #[inline]
    pub fn ty(&self, ty: Ty) -> StageMask {
        self.masks[self.first_type + ty.0 as usize]
    }

    #[inline]
    fn mark_type(&mut self, ty: Ty, stages: StageMask) {
        self.masks[self.first_type + ty.0 as usize] |= stages;
    }

    fn mark_expr(&mut self, module: &Module, id: ExprId, stages: StageMask) {
        let expr = &module[id];
        self.mark_type(expr.ty, stages);
        match expr.kind {
            ExprKind::Literal(_) => return,
            ExprKind::Variable(variable) => return self.masks[variable.0 as usize] |= stages,
            ExprKind::Call(function, _) => self.masks[self.first_function + function.0 as usize] |= stages,
            ExprKind::Texture(op, operands) => {
                let (texture, sampler) = module.texture_operands(op, operands);
                match self.pairs.iter_mut().find(|pair| pair.texture == texture && pair.sampler == sampler) {
                    Some(pair) => pair.stages |= stages,
                    None => self.pairs.push(TexturePair { texture, sampler, stages }),
                }
            }
            _ => {}
        }
        module.children(id, |child| self.mark_expr(module, child, stages));
    }

    /// Goes backwards, so that all uses of a variable come before its declaration.
    fn mark_block(&mut self, module: &mut Module, block: Block, stages: StageMask) {
        for index in block.indices().rev() {
            if let Stmt::Declare(variable, value) = module.stmts[index]
                && self.variable(variable) == 0
            {
                module.stmts[index] =
                    value.filter(|&value| module[value].facts.has_effects).map_or(Stmt::Nothing, Stmt::Evaluate);
            }
            let (exprs, blocks) = module.stmts[index].children();
            if let Stmt::Switch(_, cases, _) = module.stmts[index] {
                cases
                    .indices()
                    .for_each(|case| self.mark_block(module, module.cases[case].body.unwrap_or_default(), stages));
            }
            blocks
                .into_iter()
                .filter(|block| !block.is_empty())
                .for_each(|block| self.mark_block(module, block, stages));
            exprs.into_iter().flatten().for_each(|expr| self.mark_expr(module, expr, stages));
        }
    }
}

pub(crate) fn remove_unreached(module: &mut Module) -> Usage {
    let (first_function, first_type) = (module.variables.len(), module.variables.len() + module.functions.len());
    let mut usage =
        Usage { masks: vec![0; first_type + module.types.count()], first_function, first_type, pairs: Vec::new() };
    for (position, stage) in module.stages.iter().enumerate() {
        usage.masks[first_function + stage.main.0 as usize] = 1 << position;
    }
    // Callers come last, so each function's stages are complete when its turn comes.
    for index in (0..module.functions.len()).rev() {
        let (stages, function) = (usage.masks[first_function + index], &module.functions[index]);
        if stages != 0 {
            module.variables[function.params.indices()].iter().for_each(|param| usage.mark_type(param.ty, stages));
            usage.mark_block(module, function.body, stages);
        }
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
