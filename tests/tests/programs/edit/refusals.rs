//! Edits that would make invalid output are errors at the line that asked for them.

use super::{declaration, find, function, literal, primitive};
use shades_core::edit::{Editor, Kind, Node};
use shades_core::graph::{Operator, Primitive};
use shades_core::prelude::*;
use shades_core::{Error, ErrorKind};
use std::sync::{Arc, Mutex};

const TABLE: [f32; 2] = [0.5, 1.5];

#[shader]
pub struct Varyings {
    #[builtin(position)]
    position: Vec4,
    uv: Vec2,
}

#[shader]
fn shared(x: f32) -> f32 {
    x * x
}

#[shader(vertex)]
fn vertex(corner: Vec2) -> Varyings {
    Varyings { position: vec4(corner.x, corner.y, shared(corner.x), 1.0), uv: corner }
}

#[shader(fragment)]
fn fragment(v: Varyings, #[uniform] count: &u32, albedo: &Texture2D, linear: &Sampler) -> Vec4 {
    let mut color = albedo.sample(linear, v.uv);
    for i in 0..*count {
        let inner = shared(color.x) + TABLE[i as usize % 2];
        if inner > 4.0 {
            break;
        }
        color *= inner;
    }
    color + (*count ^ 77) as f32
}

/// The error of a rewrite, which is given the fragment stage's function. It must name a line of this file.
fn refusal(rewrite: impl Fn(&mut Editor, &Node) -> Result<(), Error> + Send + Sync + 'static) -> Error {
    let options =
        Options::new(Spirv::Vulkan1_1).rewrite(move |editor| rewrite(editor, &function(&editor.root(), "fragment")));
    let error = RenderProgram::new(vertex::stage(), fragment::stage()).spirv(options).unwrap_err();
    assert_eq!(error.file, file!(), "{error}");
    error
}

#[track_caller]
fn assert_says(error: Error, text: &str) {
    assert!(error.to_string().contains(text), "{error}");
}

#[test]
fn wrong_types_are_refused() {
    let (line, error) =
        (line!(), refusal(|editor, main| editor.replace(&literal(main, 77), |it| it.constant(1.0_f32))));
    assert_eq!(error.line, line);
    assert_says(error, "expected `u32` as the result, found `f32`");
    let mixed = refusal(|editor, main| {
        editor.replace(&literal(main, 77), |builder| {
            let (a, b) = (builder.constant(1_u32)?, builder.constant(Vec2::ONE)?);
            builder.binary(Operator::Add, a, b)
        })
    });
    assert_says(mixed, "found `u32`, `Vec2`");
    assert_says(
        refusal(|editor, main| editor.replace(&literal(main, 77), |it| it.call::<shared>(&[]))),
        "`shared(f32)`",
    );
    let cross = refusal(|editor, main| {
        editor.replace(&literal(main, 77), |it| {
            it.constant(Vec2::X).and_then(|x| it.instruction(Primitive::Cross, &[x, x]))
        })
    });
    assert_says(cross, "two `Vec3`s");
}

#[test]
fn a_variable_outside_its_scope_function_or_stage_is_refused() {
    let after_its_block = refusal(|editor, main| {
        let inner = declaration(main, "inner").1;
        editor.replace(&primitive(main, Primitive::Convert), |builder| builder.variable(&inner))
    });
    assert_eq!((&after_its_block.kind, after_its_block.line), (&ErrorKind::OutOfScope("inner".into()), line!() - 2));

    for (user, name) in [("shared", "color"), ("shared", "uv"), ("vertex", "uv")] {
        let elsewhere = refusal(move |editor, main| {
            let used = find(main, |kind| matches!(kind, Kind::Variable(variable) if variable.name() == name));
            let float = function(&editor.root(), user)
                .subtree()
                .find(|node| node.is_expression() && node.ty().to_string() == "f32");
            editor.replace(&float.unwrap(), |builder| builder.original(&used).and_then(|it| builder.field(it, "x")))
        });
        assert_eq!(elsewhere.kind, ErrorKind::OutOfScope(name.into()));
    }
    let undeclared = refusal(|editor, main| editor.remove(&declaration(main, "inner").0));
    assert_eq!(undeclared.kind, ErrorKind::OutOfScope("inner".into()));
}

#[test]
fn nodes_values_and_variables_of_another_time_are_refused() {
    let node = refusal(|editor, main| {
        editor.replace(&literal(main, 77), |builder| builder.constant(1_u32))?;
        editor.commit()?;
        editor.remove(&declaration(main, "inner").0)
    });
    let value = refusal(|editor, main| {
        let value = editor.insert_before(&literal(main, 77), |builder| builder.constant(1_u32))?;
        editor.clear();
        editor.replace(&literal(main, 77), |_| Ok(value))
    });
    assert_eq!([node.kind, value.kind], [ErrorKind::StaleEdit, ErrorKind::StaleEdit]);

    let other = declaration(&fragment::stage().tree(Glsl::Es300).unwrap(), "color").1;
    let variable =
        refusal(move |editor, main| editor.insert_before(&literal(main, 77), |it| it.variable(&other).map(drop)));
    assert_eq!(variable.kind, ErrorKind::OutOfScope("color".into()));
}

#[test]
fn conflicting_edits_are_refused() {
    let twice =
        refusal(|editor, main| (0..2_u32).try_for_each(|n| editor.replace(&literal(main, 77), |it| it.constant(n))));
    let inside_a_dropped_node = refusal(|editor, main| {
        editor.replace(&literal(main, 77), |builder| builder.constant(1_u32))?;
        editor.replace(&primitive(main, Primitive::BitXor), |builder| builder.constant(2_u32))
    });
    assert_eq!(inside_a_dropped_node.line, line!() - 3);
    assert_eq!([twice.kind, inside_a_dropped_node.kind], [ErrorKind::ConflictingEdits, ErrorKind::ConflictingEdits]);
}

#[test]
fn what_cannot_change_is_refused() {
    assert_says(refusal(|editor, main| editor.remove(main)), "only a statement");
    assert_says(refusal(|editor, _| editor.replace(&editor.root(), |it| it.constant(()))), "takes an expression");
    assert_says(refusal(|editor, main| editor.remove(&literal(main, 77))), "only a statement");
    let of_a_constant =
        refusal(|editor, _| editor.hoist(&find(&editor.root(), |kind| *kind == Kind::Construct), "x").map(drop));
    assert_says(of_a_constant, "named constant");
    assert_says(refusal(|editor, main| editor.hoist(&literal(main, 77), "x; }").map(drop)), "only letters");
    for name in ["count", "i", "uv", "TABLE"] {
        let error = refusal(move |editor, main| {
            let used = find(main, |kind| matches!(kind, Kind::Variable(variable) if variable.name() == name));
            let Kind::Variable(variable) = used.kind() else { unreachable!() };
            editor.insert_after(&declaration(main, "inner").0, |it| {
                it.variable(variable).and_then(|place| it.assign(place, place))
            })
        });
        assert_eq!(error.kind, ErrorKind::ReadOnly(name.into()));
    }
}

#[test]
fn broken_control_flow_and_wrong_stages_are_refused() {
    let returned = |editor: &Editor| find(&function(&editor.root(), "shared"), |kind| *kind == Kind::Return);
    assert_eq!(refusal(move |editor, _| editor.remove(&returned(editor))).kind, ErrorKind::MissingReturn("shared"));
    let discards = refusal(move |editor, _| editor.insert_before(&returned(editor), |builder| builder.discard()));
    assert_says(discards, "a vertex stage reaches");
    let unwrapped = refusal(|editor, main| {
        let whole = find(main, |kind| matches!(kind, Kind::Loop { .. }));
        editor.replace_statement(&whole, |builder| builder.keep(&find(&whole, |kind| *kind == Kind::Break)))
    });
    assert_says(unwrapped, "out of its loop");
}

#[test]
fn a_failure_counts_even_if_the_rewrite_ignores_it() {
    let seen = Arc::new(Mutex::new(None));
    let kept = seen.clone();
    let error = refusal(move |editor, main| {
        editor.remove(&declaration(main, "inner").0)?;
        *kept.lock().unwrap() = editor.commit().err();
        Ok(())
    });
    assert_eq!(*seen.lock().unwrap(), Some(error));
}
