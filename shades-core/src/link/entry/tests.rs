//! The handles that a linked module gives its variables. The graph's own are tested from outside.

use crate::graph::ScopedHandle::{self, *};
use crate::graph::{BuiltIn, Entry};
use crate::ir::Module;
use crate::prelude::*;
use crate::target::Target;

const NEAR: f32 = 0.5;
const FAR: f32 = 9.0;
const TINT: Vec4 = Vec4::splat(0.25);

#[shader]
fn scaled(value: f32, scale: f32) -> f32 {
    value * scale + NEAR
}

#[shader]
fn shifted(value: f32) -> f32 {
    value - FAR
}

#[shader]
struct Lit(f32, #[builtin(position)] Vec4, [u32; 2]);

#[shader(vertex)]
fn vertex(position: Vec4, turn: Mat2, #[uniform] camera: &Mat4) -> Lit {
    Lit(shifted(scaled(turn.x_axis.x, FAR)), *camera * position, [1, 2])
}

#[shader(fragment)]
fn fragment(lit: Lit) -> Vec4 {
    TINT * scaled(lit.0, NEAR)
}

fn linked(entries: &[&'static Entry]) -> Module {
    crate::link::link(entries, Target::Spirv(Spirv::Vulkan1_0), &Default::default()).unwrap()
}

fn constants(module: &Module) -> Vec<(&'static str, ScopedHandle)> {
    module.constants.iter().map(|&(constant, _)| (module[constant].name, module[constant].handle)).collect()
}

#[test]
fn constants_count_from_zero_in_order_of_first_use() {
    let (vertex, fragment) = (vertex::stage().entry(), fragment::stage().entry());
    assert_eq!(constants(&linked(&[fragment])), [("TINT", Global(0)), ("NEAR", Global(1))]);
    assert_eq!(constants(&linked(&[vertex, fragment])), [("FAR", Global(0)), ("NEAR", Global(1)), ("TINT", Global(2))]);
}

#[test]
fn each_function_counts_its_own_arguments_and_main_has_none() {
    let module = linked(&[vertex::stage().entry()]);
    let handles =
        |params: crate::ir::Run| Vec::from_iter(module.variables[params.indices()].iter().map(|param| param.handle));
    let functions: Vec<_> =
        module.functions.iter().map(|function| (function.source.name, handles(function.params))).collect();
    assert_eq!(functions, [("scaled", vec![FunArg(0), FunArg(1)]), ("shifted", vec![FunArg(0)]), ("vertex", vec![])]);
}

#[test]
fn each_side_of_a_stage_counts_its_own_variables() {
    let module = linked(&[vertex::stage().entry(), fragment::stage().entry()]);
    for (stage, outputs, built_in) in
        [(&module.stages[0], 3, BuiltIn::Position), (&module.stages[1], 1, BuiltIn::FragCoord)]
    {
        assert!(stage.inputs.iter().map(|input| module[input.variable].handle).eq((0..3).map(Input)));
        assert!(stage.outputs.iter().map(|output| module[output.variable].handle).eq((0..outputs).map(Output)));
        assert!(stage.built_ins.iter().map(|own| module[own.variable].handle).eq([ScopedHandle::BuiltIn(built_in)]));
    }
    assert_eq!(module[module.resources[0].variable].handle, Env("camera"));
}
