//! Whether a hand-written `Clone` only copies, as one does that is written out to spare a type the bounds of `derive`.

use super::compare::{is_built_in, of_part};
use crate::graph::Fact;
use crate::ir::{Block, ExprId, ExprKind, Stmt, Ty, VarId};
use crate::link::value::Val;
use crate::link::{Flow, Linker};

/// The search gives up past these.
const MAX_DEPTH: u32 = 24;
const MAX_STEPS: u32 = 4096;

/// Part of the original, by the type and position of each member on the way to it.
type Origin = Vec<(Ty, u32)>;

struct Trace<'a> {
    linker: &'a Linker,
    variables: Vec<(VarId, Origin)>,
    steps: u32,
}

impl Linker {
    /// Links `clone` for any value of `ty`, and looks at what that gives.
    #[cold]
    pub(super) fn only_copies(&mut self, ty: Ty, clone: &'static Fact) -> Flow<bool> {
        let types = &self.module.types;
        if is_built_in(clone) || !types.has_data(ty) {
            return Ok(true);
        }
        if let Fact::Fieldwise(_) = clone {
            let fields = types.members(ty).iter().skip(usize::from(!types.variants(ty).is_empty())).map(|it| it.ty);
            let fields: Vec<_> = fields.chain(types.element(ty).map(|(element, _)| element)).collect();
            let mut fields = fields.into_iter().enumerate();
            return fields.try_fold(true, |all, (index, it)| Ok(all && self.only_copies(it, of_part(clone, index))?));
        }
        let (original, mut result) = (self.variable("original", ty), None);
        let (block, _) = self.block_of(|linker| {
            let any = linker.as_place(original);
            result = linker.clone_val(Val::Place(any), clone).map(|it| linker.as_value(it))?;
            Ok(())
        })?;
        let mut trace = Trace { linker: self, variables: vec![(original, Origin::new())], steps: 0 };
        Ok(trace.block(block, result, 0).is_some_and(|origin| origin.is_empty()))
    }
}

impl Trace<'_> {
    /// What `block` returns, or else `tail` after it. It may only name parts of the original.
    fn block(&mut self, block: Block, tail: Option<ExprId>, depth: u32) -> Option<Origin> {
        for &stmt in self.linker.module.block(block) {
            match stmt {
                Stmt::Declare(variable, Some(value)) => {
                    let origin = self.origin(value, depth)?;
                    self.variables.push((variable, origin));
                }
                Stmt::Return(value) if tail.is_none() => return self.origin(value, depth),
                _ => return None,
            }
        }
        self.origin(tail?, depth)
    }

    fn origin(&mut self, expr: ExprId, depth: u32) -> Option<Origin> {
        let (linker, depth) = (self.linker, depth + 1);
        self.steps += 1;
        if depth > MAX_DEPTH || self.steps > MAX_STEPS {
            return None;
        }
        let (whole, position) = match linker.module[expr].kind {
            ExprKind::Variable(variable) => return Some(self.variables.iter().rfind(|it| it.0 == variable)?.1.clone()),
            ExprKind::Construct(parts) => return self.put_together(linker.ty(expr), linker.module.list(parts), depth),
            ExprKind::Call(function, args) => {
                let (function, args) = (&linker.module[function], linker.module.list(args));
                let origins: Vec<_> = args.iter().map(|&arg| self.origin(arg, depth)).collect::<Option<_>>()?;
                self.variables.extend(function.params.indices().map(|param| VarId(param as u32)).zip(origins));
                return self.block(function.body, None, depth);
            }
            ExprKind::Member(whole, position) => (whole, position),
            ExprKind::Index(whole, index) => (whole, linker.known(index)?),
            ExprKind::Swizzle(whole, [lane, ..]) if linker.ty(expr).is_scalar() => (whole, lane.into()),
            _ => return None,
        };
        let mut origin = self.origin(whole, depth)?;
        origin.push((linker.ty(whole), position));
        Some(origin)
    }

    /// The `ty` whose members these are, each in its place.
    fn put_together(&mut self, ty: Ty, parts: &[ExprId], depth: u32) -> Option<Origin> {
        let mut whole = None;
        for (position, &part) in (0..).zip(parts) {
            if !self.linker.module.types.has_data(self.linker.ty(part)) {
                continue;
            }
            let mut origin = self.origin(part, depth)?;
            if origin.pop()? != (ty, position) || *whole.get_or_insert_with(|| origin.clone()) != origin {
                return None;
            }
        }
        // One part of a vector is spread over all its lanes.
        whole.filter(|_| !ty.is_numeric() || parts.len() == ty.lanes() as usize)
    }
}
