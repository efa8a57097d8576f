//! The inverse of a matrix, which naga cannot write in MSL or HLSL: the adjugate over the determinant.

use super::code::{Code, Id};
use spirv::{GlslStd450Op as Ext, Op};

/// The last instruction that it emits gives the result.
pub(super) fn invert(code: &mut Code, import: Id, ty: Id, matrix: Id) {
    let (column, size) = (code[ty].operands[1], code.lanes(ty));
    let (float, all) = (code[column].operands[1], Vec::from_iter(0..size));
    let entries = all.iter().flat_map(|&x| all.iter().map(move |&y| [matrix, x, y]));
    let entries = entries.map(|path| code.compute(Op::CompositeExtract, float, &path)).collect();
    let mut minors = Minors { float, size, entries, known: Vec::new() };
    let mut columns = Vec::new();
    for x in 0..size {
        let mut cofactor = |y| {
            let minor = minors.determinant(code, &without(&all, y), &without(&all, x));
            if (x + y) % 2 == 0 { minor } else { code.compute(Op::FNegate, float, &[minor]) }
        };
        let lanes: Vec<_> = (0..size).map(&mut cofactor).collect();
        columns.push(code.compute(Op::CompositeConstruct, column, &lanes));
    }
    let adjugate = code.compute(Op::CompositeConstruct, ty, &columns);
    let determinant = code.compute(Op::ExtInst, float, &[import, Ext::Determinant as u32, matrix]);
    let one = code.intern(Op::Constant, &[float, 1_f32.to_bits()]);
    let scale = code.compute(Op::FDiv, float, &[one, determinant]);
    code.compute(Op::MatrixTimesScalar, ty, &[adjugate, scale]);
}

struct Minors {
    float: Id,
    size: u32,
    /// Column by column.
    entries: Vec<Id>,
    /// By their columns and then their rows.
    known: Vec<(Vec<u32>, Id)>,
}

impl Minors {
    /// Expands along the first column.
    fn determinant(&mut self, code: &mut Code, columns: &[u32], rows: &[u32]) -> Id {
        let key = [columns, rows].concat();
        if let Some(&(_, known)) = self.known.iter().find(|(other, _)| *other == key) {
            return known;
        }
        let mut sum = None;
        for (&row, op) in rows.iter().zip([Op::FAdd, Op::FSub].into_iter().cycle()) {
            let mut term = self.entries[(columns[0] * self.size + row) as usize];
            if rows.len() > 1 {
                let minor = self.determinant(code, &columns[1..], &without(rows, row));
                term = code.compute(Op::FMul, self.float, &[term, minor]);
            }
            sum = Some(sum.map_or(term, |sum| code.compute(op, self.float, &[sum, term])));
        }
        let sum = sum.expect("a minor has a row");
        self.known.push((key, sum));
        sum
    }
}

fn without(all: &[u32], left_out: u32) -> Vec<u32> {
    all.iter().copied().filter(|&it| it != left_out).collect()
}
