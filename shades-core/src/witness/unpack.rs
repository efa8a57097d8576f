//! Builds a graph's tables at compile time from byte strings, each of which is a single expression to rustc.
//!
//! An entry has a letter for its kind, and a record of 16 bytes that holds its operands as little-endian words.
//! Only the commonest kinds are packed. The others have the letter `.`, and come written out.

use crate::graph::{Binding, Node, Operator, Pattern, ScopedHandle, Variable};

/// The letters of these are their positions, counted from `A`.
const OPERATORS: [Operator; 16] = {
    use Operator::*;
    [Add, Sub, Mul, Div, Rem, BitAnd, BitOr, BitXor, Shl, Shr, Eq, Ne, Lt, Le, Gt, Ge]
};

/// `lists` holds the children of all calls and blocks, in order. `names` are those of fields.
pub const fn nodes<const N: usize>(
    kinds: &[u8; N],
    records: &[u8],
    mut lists: &'static [u32],
    names: &[&'static str],
    written: &[Node],
) -> [Node; N] {
    let (mut nodes, records, mut id) = ([Node::Panic; N], records.as_chunks().0, 0);
    while id < N {
        let record = u128::from_le_bytes(records[id]);
        let (a, b) = (record as u32, (record >> 32) as u32);
        nodes[id] = match kinds[id] {
            b'v' => Node::Variable(a),
            b'f' => Node::Float(a),
            b'i' => Node::Int(a),
            b'l' => Node::Let(a, b),
            b'm' => Node::Field(a, names[b as usize]),
            b'.' => written[a as usize],
            kind @ (b'c' | b'b') => {
                let list;
                (list, lists) = lists.split_at(b as usize);
                if kind == b'c' { Node::Call(a, list) } else { Node::Block(list, a != 0) }
            }
            b'=' => Node::Compound(OPERATORS[(record >> 64) as usize], a, b, &[None, None]),
            operator => {
                let fact = (record >> 64) as u32;
                Node::Binary(OPERATORS[(operator - b'A') as usize], a, b, if fact == 0 { None } else { Some(fact - 1) })
            }
        };
        id += 1;
    }
    nodes
}

pub const fn patterns<const N: usize>(kinds: &[u8; N], records: &[u8], written: &[Pattern]) -> [Pattern; N] {
    let (mut patterns, records, mut id) = ([Pattern::Wild; N], records.as_chunks().0, 0);
    while id < N {
        let operand = u128::from_le_bytes(records[id]) as u32;
        patterns[id] = match kinds[id] {
            b'v' => Pattern::Bind(operand, Binding::Value, None),
            b'm' => Pattern::Bind(operand, Binding::Mutable, None),
            _ => written[operand as usize],
        };
        id += 1;
    }
    patterns
}

/// A record holds the uses, the position, and for a local variable one more than its depth.
pub const fn variables<const N: usize>(names: [&'static str; N], records: &[u8]) -> [Variable; N] {
    let mut variables = [const { Variable { name: "", handle: ScopedHandle::FunArg(0), uses: 0 } }; N];
    let (records, mut id) = (records.as_chunks().0, 0);
    while id < N {
        let record = u128::from_le_bytes(records[id]);
        let handle = match ((record >> 32) as u16, (record >> 64) as u16) {
            (position, 0) => ScopedHandle::FunArg(position),
            (handle, level) => ScopedHandle::FunVar { subscope: level - 1, handle },
        };
        variables[id] = Variable { name: names[id], handle, uses: record as u8 };
        id += 1;
    }
    variables
}

/// Each step is 128 more than the distance from the line before. Zero stands for the next of `far`.
pub const fn lines<const N: usize>(steps: &[u8; N], far: &[u32]) -> [u32; N] {
    let (mut lines, mut line, mut id, mut taken) = ([0; N], 0, 0, 0);
    while id < N {
        match steps[id] {
            0 => (line, taken) = (far[taken], taken + 1),
            step => line = line + step as u32 - 128,
        }
        lines[id] = line;
        id += 1;
    }
    lines
}
