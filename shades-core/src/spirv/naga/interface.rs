//! Resources and varyings, as wgpu compares them with a pipeline's layout and with the next stage.

use super::code::{Code, Id, Instruction};
use crate::few::Each;
use crate::graph::{Handle, ImageAccess, Role, StageKind};
use crate::hash::Map;
use crate::ir::{Module, Resource, Stage};
use spirv::{Capability, Decoration, ExecutionMode, Op, StorageClass};

/// The variables that have a binding, each with its resource.
fn resources<'a>(code: &Code, module: &'a Module) -> Vec<(Id, &'a Resource)> {
    let sets: Map<Id, u32> = code.decorated(Decoration::DescriptorSet).into_iter().collect();
    let resource = |(id, slot): (Id, u32)| {
        let is_bound = |own: &&Resource| (own.binding.set.unwrap_or(0), own.binding.slot) == (sets[&id], Some(slot));
        Some((id, module.resources.iter().find(is_bound)?))
    };
    code.decorated(Decoration::Binding).into_iter().filter_map(resource).collect()
}

/// Gives each element a variable and a binding of its own. The linker has made every index a constant.
pub(super) fn split_arrays(code: &mut Code, module: &Module) {
    let (mut elements, mut gone) = (Map::default(), Vec::new());
    for (array, resource) in resources(code, module) {
        let Some(len) = module.memory.reader.split_len(resource.declared.field.ty) else { continue };
        let ty = code.pointee(array);
        let variables =
            Vec::from_iter((0..len).map(|_| code.variable(StorageClass::UniformConstant, code[ty].operands[1])));
        let copies = |original: Instruction| {
            let is_own = original.annotates(array);
            let copy = |(index, &variable): (u32, &Id)| {
                let mut copy = original.clone();
                copy.operands[0] = variable;
                if copy.op == Op::Decorate && copy.operands[1] == Decoration::Binding as u32 {
                    copy.operands[2] += index;
                }
                copy
            };
            if is_own { (0..).zip(&variables).map(copy).collect() } else { vec![original] }
        };
        code.preamble = core::mem::take(&mut code.preamble).into_iter().flat_map(copies).collect();
        gone.extend([array, code[array].operands[0], ty]);
        elements.insert(array, variables);
    }
    if gone.is_empty() {
        return;
    }
    code.remove(|id| gone.contains(&id));
    let mut chosen = Map::default();
    code.rewrite(|code, mut instruction| {
        match (instruction.op, &mut instruction.operands[..]) {
            (Op::AccessChain, &mut [_, pointer, array, index]) if elements.contains_key(&array) => {
                chosen.insert(pointer, elements[&array][code.bits(index) as usize]);
                return;
            }
            (Op::Load, [_, _, pointer]) => *pointer = chosen.get(pointer).copied().unwrap_or(*pointer),
            _ => {}
        }
        code.functions.push(instruction);
    });
}

pub(super) fn decorate(code: &mut Code, module: &Module, stage: &Stage) {
    code.preamble.retain(|it| !is_left_out(it));
    for (id, resource) in resources(code, module) {
        decorate_access(code, module, id, resource);
    }
    let second_colours = code.decorated(Decoration::Index);
    for (id, location) in code.decorated(Decoration::Location) {
        if code[id].operands[2] != StorageClass::Output as u32 {
            continue;
        }
        if second_colours.iter().any(|&(second, _)| second != id) {
            code.decorate(id, Decoration::Index, &[0]);
        }
        // Both ends of a varying must say how it is interpolated.
        let varying = stage.outputs.iter().find(|output| output.location == Some(location));
        if let (Some(varying), StageKind::Vertex) = (varying, stage.entry.kind) {
            varying.interpolation.decorations().for_each(|decoration| code.decorate(id, decoration, &[]));
        }
    }
}

/// What the reader refuses, or what would need a feature of wgpu and changes no result.
fn is_left_out(Instruction { op, operands }: &Instruction) -> bool {
    match op {
        Op::Extension => true,
        Op::Capability => operands[0] == Capability::DrawParameters as u32,
        Op::ExecutionMode => {
            [ExecutionMode::DepthGreater, ExecutionMode::DepthLess].each(|it| it as u32).contains(&operands[1])
        }
        Op::Decorate => {
            use Decoration::*;
            [Coherent, NonUniform, NonReadable, NonWritable].each(|it| it as u32).contains(&operands[1])
        }
        Op::MemberDecorate => operands[2] == Decoration::NonWritable as u32,
        _ => false,
    }
}

/// Each stage must declare the access of the whole program, and on the variable.
fn decorate_access(code: &mut Code, module: &Module, id: Id, resource: &Resource) {
    let access = match resource.declared.field.ty.handle() {
        Some((Handle::Image(..), _)) => module.image_access(resource),
        None if resource.role == Role::Storage && resource.writers == 0 => ImageAccess::ReadOnly,
        _ => return,
    };
    match access {
        ImageAccess::ReadOnly => code.decorate(id, Decoration::NonWritable, &[]),
        ImageAccess::WriteOnly => code.decorate(id, Decoration::NonReadable, &[]),
        ImageAccess::ReadWrite => {}
    }
}
