//! What WebGL 2 asks beyond GLSL ES 3.00.

mod flatten;
mod nesting;

pub(crate) use flatten::flatten_deep_structs;

use super::Usage;
use crate::few::Each;
use crate::graph::StageKind;
use crate::ir::{Expr, ExprId, ExprKind, Facts, Module, Run, Stmt, Ty};

/// A browser refuses to draw to a target whose output the code never mentions, as when it can only discard.
pub(crate) fn mention_outputs(module: &mut Module, usage: &Usage) {
    let Some(stage) = module.stages.last().filter(|stage| stage.entry.kind == StageKind::Fragment) else { return };
    let unused = stage.outputs.iter().filter(|output| usage.variable(output.variable) == 0);
    let (unused, main, start) = (Vec::from_iter(unused.map(|it| (it.variable, it.ty))), stage.main, module.stmts.len());
    if unused.is_empty() {
        return;
    }
    for (variable, ty) in unused {
        let [place, zero] =
            [ExprKind::Variable(variable), ExprKind::Zero].each(|kind| add(module, kind, ty, Facts::UNKNOWN));
        module.stmts.push(Stmt::Assign(place, zero));
    }
    module.stmts.extend_from_within(module[main].body.indices());
    module[main].body = moved(module, module[main].body, start);
}

fn add(module: &mut Module, kind: ExprKind, ty: Ty, facts: Facts) -> ExprId {
    module.exprs.push(Expr { kind, ty, facts });
    ExprId(module.exprs.len() as u32 - 1)
}

/// The statements from `start` on, as the block that takes the place of `old`.
fn moved(module: &mut Module, old: Run, start: usize) -> Run {
    let new = Run::since(start, &module.stmts);
    if let Some(lines) = module.lines.as_mut().filter(|_| !new.is_empty())
        && let Some(&line) = lines.of_jumps.get(&old.start)
    {
        lines.of_jumps.insert(new.start, line);
    }
    new
}
