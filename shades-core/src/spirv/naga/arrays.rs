//! Elements of the large arrays of textures that stay arrays. naga's reader takes such an element's type to be the array's.

use super::code::{Code, Id};
use crate::hash::Map;
use spirv::{Op, StorageClass};

pub(super) fn show_element_types(code: &mut Code) {
    let is_array = |ty: Id| code[ty].op == Op::TypeArray && code[code[ty].operands[1]].op == Op::TypeImage;
    let variables = code.globals.iter().filter(|it| it.op == Op::Variable).map(|it| it.declared());
    let arrays = variables.filter(|&id| is_array(code.pointee(id)));
    // For each array, pointer to an element, element and sampled element: the type of the texture.
    let mut types: Map<Id, Id> = arrays.map(|id| (id, code[code.pointee(id)].operands[1])).collect();
    if types.is_empty() {
        return;
    }
    let mut stand_ins = Map::default();
    code.rewrite(|code, mut instruction| {
        if let (op, [_, result, from, rest @ ..]) = (instruction.op, &mut instruction.operands[..])
            && let Some(&ty) = types.get(from)
        {
            match (op, rest) {
                (Op::AccessChain | Op::Load | Op::SampledImage, _) => _ = types.insert(*result, ty),
                // A texture without a binding is loaded from instead. `integration` puts in the one that was last queried.
                (Op::ImageFetch, _) => {
                    let word = code.unsigned(1);
                    code.compute(Op::ImageQueryLevels, word, &[*from]);
                    let own = *stand_ins.entry(ty).or_insert_with(|| code.variable(StorageClass::UniformConstant, ty));
                    *from = code.compute(Op::Load, ty, &[own]);
                }
                // naga wants a depth's level as an integer, and here fails to convert it.
                (Op::ImageSampleExplicitLod, [_, _, level]) if code[ty].operands[3] == 1 => {
                    let signed = code.intern(Op::TypeInt, &[32, 1]);
                    *level = code.compute(Op::ConvertFToS, signed, &[*level]);
                }
                _ => {}
            }
        }
        code.functions.push(instruction);
    });
}
