//! WGSL and naga have no constant that is NaN or infinite, and refuse arithmetic on constants that overflows.
//! Both are fine at run time, and a value that has been through a variable counts as that.

use super::code::{Code, Id, Instruction};
use crate::hash::Map;
use spirv::{Op, StorageClass};

/// One variable for each type.
#[derive(Default)]
struct Variables(Map<Id, Id>);

impl Variables {
    fn pass_through(&mut self, code: &mut Code, ty: Id, value: Id) -> Id {
        let variable = *self.0.entry(ty).or_insert_with(|| code.variable(StorageClass::Private, ty));
        code.emit(Op::Store, &[variable, value]);
        code.compute(Op::Load, ty, &[variable])
    }
}

/// The positions of the operands that are ids. Those of types, results and labels are among them.
fn ids(Instruction { op, operands }: &Instruction) -> impl Iterator<Item = usize> + use<> {
    let literals = match op {
        Op::Variable | Op::Function | Op::SelectionMerge | Op::LoopMerge | Op::Switch => 0..usize::MAX,
        Op::CompositeExtract | Op::ArrayLength => 3..usize::MAX,
        Op::VectorShuffle => 4..usize::MAX,
        Op::ExtInst => 2..4,
        Op::ImageSampleImplicitLod | Op::ImageSampleExplicitLod | Op::ImageFetch => 4..5,
        Op::ImageSampleDrefExplicitLod => 5..6,
        _ if (Op::GroupNonUniformIAdd as u32..=Op::GroupNonUniformLogicalXor as u32).contains(&(*op as u32)) => 3..4,
        _ => 0..0,
    };
    (0..operands.len()).filter(move |position| !literals.contains(position))
}

/// The constants that are or hold a NaN or an infinity, each with its value in the current function once it has one.
struct NotFinite {
    values: Map<Id, Option<Id>>,
    variables: Variables,
}

impl NotFinite {
    fn value(&mut self, code: &mut Code, id: Id) -> Id {
        let Some(&known) = self.values.get(&id) else { return id };
        known.unwrap_or_else(|| {
            let Instruction { op, operands } = code[id].clone();
            let value = if op == Op::Constant {
                let (word, bits) = (code.unsigned(1), code.splat(operands[2], 1));
                let bits = self.variables.pass_through(code, word, bits);
                code.compute(Op::Bitcast, operands[0], &[bits])
            } else {
                let parts: Vec<_> = operands[2..].iter().map(|&part| self.value(code, part)).collect();
                code.compute(Op::CompositeConstruct, operands[0], &parts)
            };
            self.values.insert(id, Some(value));
            value
        })
    }
}

/// Makes each such constant from its bits, at the start of each function that uses it.
pub(super) fn keep_finite(code: &mut Code) {
    let (mut values, mut initial) = (Map::default(), Vec::new());
    for mut global in core::mem::take(&mut code.globals) {
        let is_affected = match (global.op, &global.operands[..]) {
            (Op::Constant, &[ty, _, bits]) => code[ty].op == Op::TypeFloat && !f32::from_bits(bits).is_finite(),
            (Op::ConstantComposite, [_, _, parts @ ..]) | (Op::Variable, [_, _, _, parts @ ..]) => {
                parts.iter().any(|part| values.contains_key(part))
            }
            _ => false,
        };
        if is_affected && global.op == Op::Variable {
            initial.extend(global.operands.pop().map(|value| (global.declared(), value)));
        } else if is_affected {
            values.insert(global.declared(), None);
        }
        code.globals.push(global);
    }
    if values.is_empty() {
        return;
    }
    code.remove(|id| values.contains_key(&id));
    let (mut constants, main) = (NotFinite { values, variables: Variables::default() }, code.entry_point()[1]);
    for function in core::mem::take(&mut code.functions).split_inclusive_mut(|it| it.op == Op::FunctionEnd) {
        let entry = function.iter().position(|it| it.op == Op::Label).unwrap_or(0);
        let start = function.iter().rposition(|it| it.op == Op::Variable).unwrap_or(entry) + 1;
        let (head, body) = function.split_at_mut(start);
        code.functions.extend_from_slice(head);
        constants.values.values_mut().for_each(|value| *value = None);
        if head.iter().any(|it| it.op == Op::Function && it.operands[1] == main) {
            for &(variable, value) in &initial {
                let value = constants.value(code, value);
                code.emit(Op::Store, &[variable, value]);
            }
        }
        for instruction in &mut *body {
            for position in ids(instruction) {
                instruction.operands[position] = constants.value(code, instruction.operands[position]);
            }
        }
        code.functions.extend_from_slice(body);
    }
}

/// Leaves to the GPU the arithmetic on constants that the linker has not folded.
pub(super) fn defer_arithmetic(code: &mut Code) {
    let constants = code.globals.iter().filter(|it| it.op != Op::Variable && it.declared() != it.operands[0]);
    let mut types: Map<Id, Id> = constants.map(|it| (it.declared(), it.operands[0])).collect();
    let mut variables = Variables::default();
    code.rewrite(|code, mut instruction| {
        let op = instruction.op;
        let only_moves = matches!(op, Op::CompositeConstruct | Op::CompositeExtract | Op::VectorShuffle | Op::Select);
        let computes = matches!(op, Op::ExtInst | Op::VectorExtractDynamic | Op::Transpose)
            || (Op::ConvertFToU as u32..=Op::BitCount as u32).contains(&(op as u32));
        let arguments = || ids(&instruction).filter(|&position| position >= 2);
        if (only_moves || computes) && arguments().all(|position| types.contains_key(&instruction.operands[position])) {
            if only_moves {
                types.insert(instruction.operands[1], instruction.operands[0]);
            } else if let Some(first) = arguments().next() {
                let value = instruction.operands[first];
                instruction.operands[first] = variables.pass_through(code, types[&value], value);
            }
        }
        code.functions.push(instruction);
    });
}
