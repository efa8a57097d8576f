//! Putting values together, and taking parts out of them.

use crate::graph::Scalar;
use crate::ir::{Expr, ExprId, ExprKind, Facts, Origin, Run, Shape, Ty};
use crate::link::{Flow, Linker};

/// SPIR-V builds a composite in one instruction, which holds at most 65,535 words.
const MAX_PARTS: usize = 65_000;

impl Linker {
    pub(in crate::link) fn list(&mut self, exprs: &[ExprId]) -> (Run, Facts) {
        let start = self.module.lists.len();
        self.module.lists.extend_from_slice(exprs);
        self.list_since(start)
    }

    /// The expressions that were pushed onto the module's lists, and their facts together.
    #[inline]
    pub(in crate::link) fn list_since(&self, start: usize) -> (Run, Facts) {
        let list = Run::since(start, &self.module.lists);
        let facts = self.module.list(list).iter().map(|&expr| self.facts(expr)).reduce(Facts::with);
        (list, facts.unwrap_or(Facts::exactly(0)))
    }

    /// A value from its parts. A record is given all its members, also those without data.
    pub(in crate::link) fn construct(&mut self, ty: Ty, parts: &[ExprId]) -> Flow<ExprId> {
        if !self.module.types.has_data(ty) {
            return Ok(self.zero(ty));
        }
        if parts.len() > MAX_PARTS {
            return self.limit("elements in an array that is written out", MAX_PARTS);
        }
        if ty.is_matrix() && parts.len() > ty.lanes() as usize {
            let column = Ty::vector(Scalar::F32, ty.lanes());
            let columns: Vec<_> = parts.chunks(ty.lanes() as usize).map(|lanes| self.assemble(column, lanes)).collect();
            return Ok(self.assemble(ty, &columns));
        }
        Ok(self.assemble(ty, parts))
    }

    pub(in crate::link) fn assemble(&mut self, ty: Ty, mut parts: &[ExprId]) -> ExprId {
        match *parts {
            [only] if self.ty(only) == ty || ty.is_scalar() => return self.adapt(only, ty),
            [longer] if ty.is_vector() && self.ty(longer).is_vector() => {
                return self.swizzle(longer, &[0, 1, 2, 3][..ty.lanes() as usize]);
            }
            _ => {}
        }
        if let [first, rest @ ..] = parts
            && let ExprKind::Literal(bits) = self.module[*first].kind
            && ty.is_vector()
            && rest.iter().all(|&part| matches!(self.module[part].kind, ExprKind::Literal(same) if same == bits))
        {
            parts = &parts[..1];
        }
        let start = self.module.lists.len();
        for &part in parts {
            let Expr { ty: of_part, facts, .. } = self.module[part];
            if facts.is_literal() && ty.is_numeric() && (facts.is_untyped() || !of_part.is_scalar()) {
                self.push_literal(ty, part);
            } else if self.module.types.has_data(of_part) {
                self.module.lists.push(part);
            }
        }
        let (list, facts) = self.list_since(start);
        let facts = if facts.is_literal() { Facts { origin: Origin::Literal, ..facts } } else { facts.derived(1) };
        self.add(Expr { kind: ExprKind::Construct(list), ty, facts })
    }

    #[inline(never)]
    fn push_literal(&mut self, whole: Ty, part: ExprId) {
        if whole.is_vector() && self.ty(part).is_vector() {
            // SPIR-V builds a constant vector from scalars only.
            let lanes = self.parts(part);
            self.module.lists.extend(lanes);
        } else {
            let part = self.adapt(part, whole);
            self.module.lists.push(part);
        }
    }

    /// A scalar in each of `lanes` lanes. A vector stays as it is.
    pub(in crate::link) fn widen(&mut self, expr: ExprId, lanes: u32) -> ExprId {
        let ty = self.ty(expr);
        if ty.is_scalar() && lanes > 1 { self.assemble(Ty::vector(ty.scalar(), lanes), &[expr]) } else { expr }
    }

    pub(in crate::link) fn member(&mut self, base: ExprId, index: usize) -> ExprId {
        let Expr { kind, ty, facts } = self.module[base];
        let member = self.module.types.members(ty)[index];
        match (kind, member.position) {
            (_, None) | (ExprKind::Zero, _) => self.zero(member.ty),
            (ExprKind::Construct(parts), Some(position)) => self.part(parts, position),
            _ => self.add(Expr { kind: ExprKind::Member(base, index as u32), ty: member.ty, facts: facts.derived(1) }),
        }
    }

    /// A node of its own, as when a place is read: the composite may be used again.
    fn part(&mut self, parts: Run, position: u32) -> ExprId {
        self.add(self.module[self.module.list(parts)[position as usize]])
    }

    #[inline]
    pub(in crate::link) fn swizzle(&mut self, base: ExprId, lanes: &[u8]) -> ExprId {
        let picked = match *lanes {
            [] => [0; 4],
            [x] => [x, 0, 0, 0],
            [x, y] => [x, y, 0, 0],
            [x, y, z] => [x, y, z, 0],
            [x, y, z, w, ..] => [x, y, z, w],
        };
        self.pick_lanes(base, picked, lanes.len() as u32)
    }

    /// The first `count` of `picked`, whose others must be 0.
    #[inline(never)]
    fn pick_lanes(&mut self, base: ExprId, picked: [u8; 4], count: u32) -> ExprId {
        let Expr { kind, ty: source, facts } = self.module[base];
        let ty = Ty::vector(source.scalar(), count);
        if ty == source
            || source.is_scalar()
            || matches!(kind, ExprKind::Zero | ExprKind::Swizzle(..) | ExprKind::Construct(_))
        {
            return self.pick_simply(base, picked, ty);
        }
        self.add(Expr { kind: ExprKind::Swizzle(base, picked), ty, facts: facts.derived(1) })
    }

    /// As [`Self::pick_lanes`], where the result may need no swizzle of its own.
    #[inline(never)]
    fn pick_simply(&mut self, base: ExprId, picked: [u8; 4], ty: Ty) -> ExprId {
        let (Expr { kind, ty: source, facts }, count) = (self.module[base], ty.lanes() as usize);
        match kind {
            _ if source.is_scalar() => self.widen(base, ty.lanes()),
            _ if ty == source && (0..).zip(&picked[..count]).all(|(position, &lane)| lane == position) => base,
            ExprKind::Zero => self.zero(ty),
            ExprKind::Swizzle(inner, first) => self.swizzle(inner, &picked.map(|lane| first[lane as usize])[..count]),
            ExprKind::Construct(parts) if parts.len() == 1 && self.ty(self.module.list(parts)[0]).is_scalar() => {
                let scalar = self.part(parts, 0);
                self.widen(scalar, ty.lanes())
            }
            ExprKind::Construct(parts) if count == 1 && parts.len() == source.lanes() as usize => {
                self.part(parts, picked[0].into())
            }
            _ => self.add(Expr { kind: ExprKind::Swizzle(base, picked), ty, facts: facts.derived(1) }),
        }
    }

    /// An element, column or lane. The caller sees to it that the index is in bounds.
    pub(in crate::link) fn element(&mut self, base: ExprId, index: ExprId) -> ExprId {
        let Expr { kind, ty: source, facts } = self.module[base];
        let (ty, _) = self.module.types.element(source).expect("the caller saw something with elements");
        match (kind, self.known(index)) {
            (ExprKind::Zero, _) => return self.zero(ty),
            _ if !self.module.types.has_data(source) && self.module.types.handle(source).is_none() => {
                return self.zero(ty);
            }
            (_, Some(lane)) if source.is_vector() => return self.swizzle(base, &[lane as u8]),
            (ExprKind::Construct(parts), Some(position)) => return self.part(parts, position),
            (_, Some(_)) => {}
            (_, None) if source.is_vector() => {}
            // SPIR-V can choose an element at run time only from memory.
            (_, None) => match self.module.root(base) {
                Some(root) => self.module[root].in_memory = true,
                None if let Some(vertex) = self.vertex_at(base, index) => return vertex,
                None => {
                    let base = self.temporary("elements", base);
                    return self.element(base, index);
                }
            },
        }
        let facts = facts.with(self.facts(index)).derived(2).within((facts.low, facts.high));
        self.add(Expr { kind: ExprKind::Index(base, index), ty, facts })
    }

    pub(in crate::link) fn element_at(&mut self, base: ExprId, position: u32) -> ExprId {
        let index = self.literal(Ty::I32, position);
        self.element(base, index)
    }

    /// The members, elements, columns or lanes of a value that is cheap to mention many times.
    pub(in crate::link) fn parts(&mut self, whole: ExprId) -> Vec<ExprId> {
        let ty = self.ty(whole);
        match (self.module.types.shape(ty), self.module.types.element(ty)) {
            (Shape::Record(record), _) => (0..record.members.len()).map(|index| self.member(whole, index)).collect(),
            (_, Some((_, Some(len)))) => (0..len).map(|position| self.element_at(whole, position)).collect(),
            _ => Vec::new(),
        }
    }
}
