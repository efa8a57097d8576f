//! naga's text back ends ignore offsets and strides, and lay a buffer out by WGSL's rules. This changes the types
//! until those rules give the same bytes: gaps become members, and what std140 spreads out gets four lanes.

use super::code::{Code, Id, Instruction};
use crate::few::Each;
use crate::hash::Map;
use spirv::{Decoration, Op, StorageClass};
use std::collections::BTreeSet;

#[derive(Clone, Copy)]
struct Extent {
    size: u32,
    align: u32,
}

#[derive(Default)]
struct Layouts {
    std140: BTreeSet<Id>,
    /// The types in push constants, where naga allows no array.
    pushed: BTreeSet<Id>,
    /// The structs around whole buffers.
    blocks: Map<Id, u32>,
    /// By struct and member, as they were.
    offsets: Map<(Id, u32), u32>,
    /// Those of arrays and structs.
    extents: Map<Id, Extent>,
    /// For each struct that has been padded, the new positions of its members.
    positions: Map<Id, Vec<u32>>,
    /// The offsets of the padding, and the strides of its arrays.
    decorations: Vec<Instruction>,
}

pub(super) fn make_natural(code: &mut Code) {
    let mut layouts = Layouts::new(code);
    let strides: Map<Id, u32> = code.decorated(Decoration::ArrayStride).into_iter().collect();
    for mut global in core::mem::take(&mut code.globals) {
        let id = global.declared();
        match global.op {
            Op::TypeArray | Op::TypeRuntimeArray if strides.contains_key(&id) => {
                if layouts.std140.contains(&id) {
                    global.operands[1] = widened(code, global.operands[1]);
                }
                let len = global.operands.get(2).map_or(1, |&len| code.bits(len));
                let align = layouts.extent(code, global.operands[1]).align;
                layouts.extents.insert(id, Extent { size: strides[&id] * len, align });
            }
            Op::TypeStruct if layouts.offsets.contains_key(&(id, 0)) => global = layouts.padded(code, &global),
            _ => {}
        }
        code.declare(global);
    }
    for annotation in code.preamble.iter_mut().filter(|it| matches!(it.op, Op::MemberName | Op::MemberDecorate)) {
        annotation.operands[1] = layouts.position(annotation.operands[0], annotation.operands[1]);
    }
    code.preamble.append(&mut layouts.decorations);
    // The types of the values from buffers, and of what the pointers into them point at.
    let mut types = Map::default();
    code.rewrite(|code, instruction| layouts.follow(code, &mut types, instruction));
}

/// The type that takes up as much room as std140 gives to an element, or to a matrix.
fn widened(code: &mut Code, ty: Id) -> Id {
    match (code[ty].op, code.lanes(ty)) {
        (Op::TypeInt | Op::TypeFloat, _) => code.vector(ty, 4),
        (Op::TypeVector, 2) => code.vector(code[ty].operands[1], 4),
        (Op::TypeMatrix, 2) => {
            let column = widened(code, code[ty].operands[1]);
            code.intern(Op::TypeMatrix, &[column, 2])
        }
        _ => ty,
    }
}

/// The inverse of [`widened`], for a value.
fn narrowed(code: &mut Code, value: Id, ty: Id) -> Id {
    match code[ty].op {
        Op::TypeVector => code.compute(Op::VectorShuffle, ty, &[value, value, 0, 1]),
        Op::TypeMatrix => {
            let column = code[ty].operands[1];
            let wide = widened(code, column);
            let columns = [0, 1].each(|position| {
                let whole = code.compute(Op::CompositeExtract, wide, &[value, position]);
                narrowed(code, whole, column)
            });
            code.compute(Op::CompositeConstruct, ty, &columns)
        }
        _ => code.compute(Op::CompositeExtract, ty, &[value, 0]),
    }
}

impl Layouts {
    fn new(code: &Code) -> Self {
        let mut layouts = Self { blocks: code.decorated(Decoration::Block).into_iter().collect(), ..Self::default() };
        for Instruction { op, operands } in &code.preamble {
            if *op == Op::MemberDecorate && operands[2] == Decoration::Offset as u32 {
                layouts.offsets.insert((operands[0], operands[1]), operands[3]);
            }
        }
        layouts.std140 = layouts.types_in(code, StorageClass::Uniform);
        layouts.pushed = layouts.types_in(code, StorageClass::PushConstant);
        layouts
    }

    /// All that the blocks of one storage class are made of.
    fn types_in(&self, code: &Code, class: StorageClass) -> BTreeSet<Id> {
        let mut types = BTreeSet::new();
        // A type is declared before its users.
        for Instruction { op, operands } in code.globals.iter().rev() {
            match (op, &operands[..]) {
                (Op::TypePointer, &[_, own, block]) if own == class as u32 && self.blocks.contains_key(&block) => {
                    types.insert(block);
                }
                (Op::TypeStruct | Op::TypeArray, [id, parts @ ..]) if types.contains(id) => types.extend(parts),
                _ => {}
            }
        }
        types
    }

    fn extent(&self, code: &Code, ty: Id) -> Extent {
        let lanes = code.lanes(ty);
        match code[ty].op {
            Op::TypeMatrix => {
                let align = self.extent(code, code[ty].operands[1]).align;
                Extent { size: lanes * align, align }
            }
            Op::TypeInt | Op::TypeFloat | Op::TypeVector => {
                Extent { size: 4 * lanes, align: 4 * lanes.next_power_of_two() }
            }
            _ => self.extents[&ty],
        }
    }

    fn position(&self, ty: Id, member: u32) -> u32 {
        self.positions.get(&ty).map_or(member, |positions| positions[member as usize])
    }

    fn padded(&mut self, code: &mut Code, original: &Instruction) -> Instruction {
        let id = original.declared();
        let (is_std140, mut members, mut positions) = (self.std140.contains(&id), vec![id], Vec::new());
        let mut whole = Extent { size: 0, align: 4 };
        for (member, &ty) in (0..).zip(&original.operands[1..]) {
            let ty = if is_std140 && code[ty].op == Op::TypeMatrix { widened(code, ty) } else { ty };
            let (offset, extent) = (self.offsets[&(id, member)], self.extent(code, ty));
            if offset > whole.size.next_multiple_of(extent.align) {
                self.fill(code, &mut members, &mut whole, offset);
            }
            positions.push(members.len() as u32 - 1);
            members.push(ty);
            whole = Extent { size: offset + extent.size, align: whole.align.max(extent.align) };
        }
        if is_std140 && !self.blocks.contains_key(&id) && !whole.size.next_multiple_of(whole.align).is_multiple_of(16) {
            let end = whole.size.next_multiple_of(16);
            self.fill(code, &mut members, &mut whole, end);
        }
        self.extents.insert(id, Extent { size: whole.size.next_multiple_of(whole.align), ..whole });
        if members.len() > original.operands.len() {
            self.positions.insert(id, positions);
        }
        Instruction::new(Op::TypeStruct, &members)
    }

    /// Adds members to a struct until it is `end` bytes long.
    fn fill(&mut self, code: &mut Code, members: &mut Vec<Id>, whole: &mut Extent, end: u32) {
        let stride = if self.std140.contains(&members[0]) { 16 } else { 4 };
        while whole.size < end {
            let len = (end - whole.size) / stride;
            let (ty, size) = if len > 8 && !self.pushed.contains(&members[0]) && whole.size.is_multiple_of(stride) {
                let operands = [code.new_id(), code.unsigned(stride / 4), code.splat(len, 1)];
                code.declare(Instruction::new(Op::TypeArray, &operands));
                self.decorations
                    .push(Instruction::new(Op::Decorate, &[operands[0], Decoration::ArrayStride as u32, stride]));
                whole.align = whole.align.max(stride);
                (operands[0], len * stride)
            } else {
                (code.unsigned(1), 4)
            };
            let offset = [members[0], members.len() as u32 - 1, Decoration::Offset as u32, whole.size];
            self.decorations.push(Instruction::new(Op::MemberDecorate, &offset));
            members.push(ty);
            whole.size += size;
        }
    }

    /// The type of a part, and its new position.
    fn step(&self, code: &Code, ty: Id, member: impl FnOnce() -> u32) -> (Id, Option<u32>) {
        let position = (code[ty].op == Op::TypeStruct).then(|| self.position(ty, member()));
        (code[ty].operands[1 + position.unwrap_or(0) as usize], position)
    }

    /// Emits an instruction so that it fits the new types.
    fn follow(&self, code: &mut Code, types: &mut Map<Id, Id>, mut instruction: Instruction) {
        let actual = match (instruction.op, &mut instruction.operands[..]) {
            (Op::AccessChain, [pointer, id, variable, indices @ ..]) if code.definition(*variable).is_some() => {
                let mut ty = code.pointee(*variable);
                for index in indices {
                    let position;
                    (ty, position) = self.step(code, ty, || code.bits(*index));
                    if let Some(position) = position.filter(|&position| position != code.bits(*index)) {
                        *index = code.splat(position, 1);
                    }
                }
                if ty != code[*pointer].operands[2] {
                    *pointer = code.intern(Op::TypePointer, &[code[*pointer].operands[1], ty]);
                }
                types.insert(*id, ty);
                None
            }
            (Op::Load, [_, _, pointer]) => types.get(pointer).copied(),
            (Op::CompositeExtract, [_, _, whole, indices @ ..]) => types.get(whole).map(|&whole| {
                indices.iter_mut().fold(whole, |ty, index| {
                    let (part, position) = self.step(code, ty, || *index);
                    *index = position.unwrap_or(*index);
                    part
                })
            }),
            (Op::ArrayLength, [_, _, variable, member]) => {
                *member = self.position(code.pointee(*variable), *member);
                None
            }
            (Op::CompositeConstruct, &mut [ty, id, ref parts @ ..]) if self.positions.contains_key(&ty) => {
                let mut operands = vec![ty, id];
                for (position, member) in (0..).zip(code[ty].operands[1..].to_vec()) {
                    let original = self.positions[&ty].binary_search(&position).ok();
                    operands.push(original.map_or_else(|| code.intern(Op::ConstantNull, &[member]), |at| parts[at]));
                }
                return code.emit(Op::CompositeConstruct, &operands);
            }
            _ => None,
        };
        match (actual, &instruction.operands[..]) {
            (Some(actual), &[ty, id, ref operands @ ..]) if actual != ty => {
                let wide = code.compute(instruction.op, actual, operands);
                narrowed(code, wide, ty);
                code.finish_as(id);
            }
            _ => {
                types.extend(actual.map(|ty| (instruction.operands[1], ty)));
                code.functions.push(instruction);
            }
        }
    }
}
