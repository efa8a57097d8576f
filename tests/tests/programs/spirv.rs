//! The form of SPIR-V modules: what gets an id, and in which order.

use rspirv::dr::{Instruction, Module, Operand};
use rspirv::spirv::{Capability, Decoration, Op};
use shades_core::prelude::*;
use shades_core::{ComputeStage, to_rspirv};

fn words(stage: ComputeStage, version: Spirv) -> Vec<u32> {
    ComputeProgram::new(stage).spirv(version).unwrap().compute
}

fn module(stage: ComputeStage) -> Module {
    shades_tests::validate_compute(ComputeProgram::new(stage));
    to_rspirv(&words(stage, Spirv::Vulkan1_1)).unwrap()
}

fn all(module: &Module, op: Op) -> impl Iterator<Item = &Instruction> {
    module.all_inst_iter().filter(move |instruction| instruction.class.opcode == op)
}

fn ids<'a>(instructions: impl IntoIterator<Item = &'a Instruction>) -> Vec<u32> {
    instructions.into_iter().filter_map(|instruction| instruction.result_id).collect()
}

#[shader]
fn root(x: f32) -> f32 {
    if x > 0.0 { x.sqrt() } else { -0.0 }
}

#[shader]
fn halve(x: f32) -> f32 {
    x * 0.5
}

#[shader]
fn soften(x: f32) -> f32 {
    halve(root(x)) + root(x + 1.0)
}

#[shader(compute(8))]
fn busy(#[builtin(local_invocation_index)] index: u32, #[uniform] fixed: &[f32; 3], #[storage] data: &mut [[f32; 3]]) {
    let mut colors = [Vec4::ZERO; 3];
    for (color, own) in colors.iter_mut().zip(fixed) {
        color.x = soften(*own);
    }
    if index > 2 && soften(colors[index as usize % 3].x) > 1.0 {
        data[index as usize] = *fixed;
    }
}

#[test]
fn ids_run_from_one_in_the_order_of_their_classes() {
    let module = module(busy::stage());
    let mut in_order = ids(module.ext_inst_imports.iter().chain(&module.types_global_values));
    for function in &module.functions {
        let body = function.blocks.iter().flat_map(|block| &block.instructions);
        let (phis, others): (Vec<_>, Vec<_>) = body.partition(|instruction| instruction.class.opcode == Op::Phi);
        in_order.extend(ids(function.def.iter().chain(&function.parameters).chain(phis)));
        // Variables are found while the body is walked, but must stand at its start.
        let mut others = ids(others);
        others.sort_unstable();
        in_order.extend(others);
        let mut labels = ids(function.blocks.iter().flat_map(|block| &block.label));
        labels.sort_unstable();
        in_order.extend(labels);
    }
    assert_eq!(in_order, Vec::from_iter(1..module.header.unwrap().bound));
}

#[test]
fn a_global_follows_what_it_depends_on_and_appears_once() {
    let module = module(busy::stage());
    for (position, global) in module.types_global_values.iter().enumerate() {
        let mut used = global.operands.iter().filter_map(Operand::id_ref_any).chain(global.result_type);
        assert!(used.all(|id| Some(id) < global.result_id), "{global:?}");
        let may_repeat = matches!(global.class.opcode, Op::Variable | Op::TypeStruct | Op::TypeArray);
        let is_same = |other: &Instruction| {
            (other.class.opcode, other.result_type, &other.operands)
                == (global.class.opcode, global.result_type, &global.operands)
        };
        assert!(may_repeat || !module.types_global_values[..position].iter().any(is_same), "{global:?}");
    }
}

#[test]
fn a_stride_is_part_of_a_type_and_a_sign_part_of_a_zero() {
    let module = module(busy::stage());
    let float = Operand::IdRef(ids(all(&module, Op::TypeFloat))[0]);
    let stride = |array: u32| {
        let key = [Operand::IdRef(array), Operand::Decoration(Decoration::ArrayStride)];
        let decoration = module.annotations.iter().find(|annotation| annotation.operands.starts_with(&key));
        decoration.map(|decoration| decoration.operands[2].unwrap_literal_bit32())
    };
    let of_floats = ids(all(&module, Op::TypeArray).filter(|array| array.operands[0] == float));
    let mut strides: Vec<_> = of_floats.into_iter().map(stride).collect();
    strides.sort_unstable();
    assert_eq!(strides, [None, Some(4), Some(16)]);

    let floats = all(&module, Op::Constant).filter(|constant| constant.result_type == float.id_ref_any());
    let bits: Vec<_> = floats.map(|constant| constant.operands[0].unwrap_literal_bit32()).collect();
    assert!(bits.contains(&0) && bits.contains(&(1 << 31)), "{bits:?}");
}

#[test]
fn callers_come_before_callees_and_share_signatures() {
    let module = module(busy::stage());
    for function in &module.functions {
        let calls = function.all_inst_iter().filter(|instruction| instruction.class.opcode == Op::FunctionCall);
        assert!(calls.map(|call| call.operands[0].id_ref_any()).all(|callee| callee > function.def_id()));
    }
    assert_eq!((module.functions.len(), all(&module, Op::TypeFunction).count()), (4, 2));
}

#[test]
fn what_is_not_reached_leaves_no_word() {
    mod lean {
        #[shades_core::shader(compute(1))]
        pub fn step(#[storage] count: &mut u32) {
            *count ^= 1;
        }
    }

    mod padded {
        use shades_core::prelude::*;

        const NEVER: bool = false;

        #[shader(compute(1))]
        pub fn step(#[uniform] unused: &Mat4, #[storage] count: &mut u32) {
            if NEVER {
                *count = super::soften(unused.determinant()) as u32;
            }
            *count ^= 1;
        }
    }

    for version in Spirv::ALL {
        assert_eq!(words(lean::step::stage(), version), words(padded::step::stage(), version));
        assert_eq!(words(busy::stage(), version), words(busy::stage(), version));
    }
    let imports = [lean::step::stage(), busy::stage()].map(|stage| module(stage).ext_inst_imports.len());
    assert_eq!(imports, [0, 1]);
}

#[test]
fn sections_stand_in_their_order() {
    // rspirv sorts instructions into their sections, so writing them back shows any that was out of place.
    let words = words(busy::stage(), Spirv::Vulkan1_0);
    assert_eq!(rspirv::binary::Assemble::assemble(&to_rspirv(&words).unwrap())[5..], words[5..]);
}

#[test]
fn the_interface_lists_buffers_from_spirv_1_4_on() {
    let listed = |version| to_rspirv(&words(busy::stage(), version)).unwrap().entry_points[0].operands.len() - 3;
    assert_eq!(Spirv::ALL.map(listed), [1, 1, 3, 3]);
}

#[test]
fn a_signed_remainder_is_never_left_to_the_driver() {
    #[shader(compute(1))]
    fn remainders(#[storage] n: &mut (i32, IVec3)) {
        n.0 = n.0 % n.1.x + n.0 % 3 + n.0 % -3 + n.0.rem_euclid(n.1.y) + n.0.wrapping_rem(n.1.z);
        n.0 += n.0.checked_rem(n.1.x).unwrap_or(0);
        n.0 %= 5;
        n.1 = n.1 % n.0 + n.1 % 7 + n.1.rem_euclid(n.1.zxy());
    }

    let module = module(remainders::stage());
    assert_eq!([Op::SRem, Op::SMod, Op::FRem, Op::FMod].map(|op| all(&module, op).count()), [0; 4]);
    assert!(all(&module, Op::SDiv).count() > 0);
    let text = remainders::stage().glsl(Glsl::Core450).unwrap().code;
    assert!(!text.contains('%'), "{text}");
}

#[shader(vertex)]
fn idle_input(_unread: IVec3, #[builtin(base_vertex)] base: i32) -> Vec4 {
    Vec4::splat((base as f32).sin())
}

#[test]
fn a_variable_that_only_the_interface_names_comes_last() {
    let module = to_rspirv(&idle_input::stage().spirv(Spirv::Vulkan1_0).unwrap().code).unwrap();
    let [.., pointer, variable] = &module.types_global_values[..] else { panic!("there are no globals") };
    assert_eq!((pointer.class.opcode, pointer.result_id), (Op::TypePointer, variable.result_type));
    assert_eq!(pointer.operands[1].id_ref_any(), all(&module, Op::TypeVector).last().unwrap().result_id);
    assert!(module.entry_points[0].operands.contains(&Operand::IdRef(variable.result_id.unwrap())));
}

#[test]
fn the_reflection_lists_the_capabilities_and_extensions_that_the_module_starts_with() {
    let output = idle_input::stage().spirv(Spirv::Vulkan1_0).unwrap();
    let (module, requirements) = (to_rspirv(&output.code).unwrap(), output.reflection.requirements);
    assert_eq!(rspirv::binary::Assemble::assemble(&module)[5..], output.code[5..]);
    let capabilities: Vec<_> = module.capabilities.iter().map(|own| own.operands[0].unwrap_capability()).collect();
    assert_eq!(capabilities, [Capability::Shader, Capability::DrawParameters]);
    assert!(requirements.capabilities().eq([Capability::DrawParameters as u32]));
    assert!(requirements.extensions().eq(module.extensions.iter().map(|own| own.operands[0].unwrap_literal_string())));
}
