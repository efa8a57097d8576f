//! Values that are settled at emit time. In a specialised program they pass into and out of calls, so that a branch
//! on a specialisation constant folds in whichever function it is.

use crate::ir::{Block, ExprId, ExprKind, Facts, Stmt};
use crate::link::Linker;

impl Linker {
    /// `expr` as a literal that any function can mention, if its value is settled and a branch could depend on it.
    pub(super) fn as_settled(&mut self, expr: ExprId) -> Option<ExprId> {
        let (ty, facts) = (self.ty(expr), self.facts(expr));
        match self.known(expr) {
            Some(bits) => Some(self.literal(ty, bits)),
            None => (facts.is_literal() && !ty.is_float() && self.module.types.has_data(ty)).then_some(expr),
        }
    }

    /// Whether two results of [`Self::as_settled`] are written alike.
    pub(super) fn is_same_settled(&self, a: ExprId, b: ExprId) -> bool {
        self.ty(a) == self.ty(b)
            && match (self.module[a].kind, self.module[b].kind) {
                _ if a == b => true,
                (ExprKind::Construct(first), ExprKind::Construct(second)) => {
                    let (first, second) = (self.module.list(first), self.module.list(second));
                    first.len() == second.len() && first.iter().zip(second).all(|(&a, &b)| self.is_same_settled(a, b))
                }
                (first, second) => first == second,
            }
    }

    /// The result of a function's body that does nothing but give a settled value.
    pub(super) fn settled_result(&mut self, body: Block) -> Option<ExprId> {
        let (&Stmt::Return(result), before) = self.module.block(body).split_last()? else { return None };
        let only_names = |stmt: &Stmt| match *stmt {
            Stmt::Declare(_, value) => value.is_none_or(|value| self.facts(value).reads & Facts::EFFECTS == 0),
            _ => false,
        };
        if before.iter().all(only_names) { self.as_settled(result) } else { None }
    }
}
