//! Debuggers and driver logs see Rust's files, lines and names.

use super::all;
use crate::host::{Host, opengl};
use crate::screen::{Pixel, assert_shades, cover};
use rspirv::dr::{Module, Operand};
use rspirv::spirv::Op;
use shades_core::edit::{Editor, Kind};
use shades_core::graph::Primitive;
use shades_core::prelude::*;
use shades_core::{GlslOptions, SpirvOptions, disassemble, to_rspirv};
use shades_drivers::{Stage, validate};
use shades_strict_library::color::Rgb;
use shades_tests::{stages, validate_spirv};

const HERE: &str = include_str!("debug_info.rs");
const COLOR: &str = include_str!("../../../strict-library/src/color.rs");
const COLOR_FILE: &str = "tests/strict-library/src/color.rs";

#[shader]
struct Light {
    färg: Vec3,
    power: f32,
}

#[shader]
fn repeated(step: impl Fn(f32) -> f32, mut value: f32) -> f32 {
    for _ in 0..3 {
        value = step(value); // at: inlined
    }
    value
}

#[shader]
fn clipped(value: f32, limit: f32) -> f32 {
    if limit < 0.25 {
        return value; // at: first return
    }
    if limit > 0.75 {
        return value; // at: second return
    }
    value.min(limit)
}

#[shader]
fn lowered(value: f32, by: f32) -> f32 {
    value - by // at: added
}

#[shader(fragment)]
fn lit(pixel: Pixel, #[uniform] light: &Light) -> Vec4 {
    let wave = (pixel.uv.x * 3.25).sin(); // at: let
    if wave > 0.99 {
        discard(); // at: discard
    }
    let mut level = Rgb(light.färg).luminance();
    if pixel.uv.y > 0.875 {
        level = 0.0;
    } else if pixel.uv.y > 0.625 // at: else if
        && wave.powf(2.5) > 0.5
    {
        level = repeated(|it| it * wave, level);
    }
    vec4(clipped(level, pixel.uv.y), wave.abs(), light.power, 1.0)
}

fn line(mark: &str) -> usize {
    line_in(HERE, &format!("// at: {mark}"))
}

fn line_in(text: &str, end: &str) -> usize {
    1 + text.lines().position(|line| line.ends_with(end)).unwrap()
}

fn program() -> RenderProgram {
    RenderProgram::new(cover::stage(), lit::stage())
}

fn spirv(options: impl FnOnce(SpirvOptions) -> SpirvOptions) -> Vec<u32> {
    let words = program().spirv(options(Spirv::Vulkan1_1.into())).unwrap().fragment;
    validate_spirv(&words, Spirv::Vulkan1_1);
    words
}

/// The file and line of each instruction with this opcode.
fn places(module: &Module, op: Op) -> Vec<(&str, usize)> {
    let file =
        |id| all(module, Op::String).find(|it| it.result_id == Some(id)).unwrap().operands[0].unwrap_literal_string();
    let mut places = Vec::new();
    for block in module.functions.iter().flat_map(|function| &function.blocks) {
        let mut place = None;
        for instruction in &block.instructions {
            match (instruction.class.opcode, &instruction.operands[..]) {
                (Op::Line, &[Operand::IdRef(id), Operand::LiteralBit32(line), _]) => {
                    place = Some((file(id), line as usize))
                }
                (own, _) if own == op => places.extend(place),
                _ => {}
            }
        }
    }
    places
}

#[test]
fn the_picture_stays_the_same() {
    let light = Light { färg: vec3(0.5, 1.0, 0.25), power: 0.75 };
    let options = Options::new(()).embed_source(|_| Some(HERE.to_owned()));
    let host = Host::default().options(options).buffer("light", &light);
    assert_shades(&host, lit::stage(), |pixel| lit(pixel, &light));
}

#[test]
fn the_code_stays_the_same() {
    let code = |options: GlslOptions| {
        let text = program().glsl(options).unwrap().fragment;
        let lines = text.lines().filter(|line| !line.starts_with("#line") && !line.starts_with("//"));
        lines.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(code(Options::new(Glsl::Es300).debug_info()), code(Glsl::Es300.into()));
}

#[test]
fn by_default_there_is_none() {
    let module = to_rspirv(&spirv(|options| options)).unwrap();
    assert!(module.debug_names.is_empty() && module.debug_string_source.is_empty());
    assert_eq!(all(&module, Op::Line).count(), 0);
    let output = program().glsl(Glsl::Core330).unwrap();
    assert!(!output.fragment.contains("#line") && output.reflection.source_files.is_empty());
}

#[test]
fn the_logs_of_glslang_and_the_driver_name_the_rust_line() {
    let faults = [
        ("3.25", file!(), line("let")),
        ("discard", file!(), line("discard")),
        ("0.625", file!(), line("else if")),
        (", WEIGHTS)", COLOR_FILE, line_in(COLOR, "self.0.dot(WEIGHTS)")),
    ];
    for version in [Glsl::Core330, Glsl::Es300, Glsl::Vulkan450] {
        for (code, file, line) in faults {
            let mut output = program().glsl(Options::new(version).debug_info()).unwrap();
            assert_eq!(output.fragment.matches(code).count(), 1, "{}", output.fragment);
            output.fragment = output.fragment.replace(code, if code.ends_with(')') { ", planted)" } else { "planted" });
            let number = output.reflection.source_files.iter().position(|&own| own == file).unwrap();
            let log = validate::glsl(&[(Stage::Fragment, &output.fragment)], version == Glsl::Vulkan450).unwrap_err();
            if version == Glsl::Vulkan450 {
                assert!(log.contains(&format!("ERROR: {file}:{line}: 'planted'")), "{log}");
                continue;
            }
            assert!(log.contains(&format!("ERROR: {number}:{line}: 'planted'")), "{log}");
            assert!(output.fragment.contains(&format!("// {number}: {file}\n")));
            // Mesa and NVIDIA each have their own form. Mesa does not always pass the file on.
            let log = opengl(version).link(&stages(&output)).unwrap_err();
            assert!(log.contains(&format!(":{line}(")) || log.contains(&format!("{number}({line})")), "{log}");
        }
    }
}

#[test]
fn each_instruction_has_its_line() {
    let module = to_rspirv(&spirv(Options::debug_info)).unwrap();
    let here = |mark| (file!(), line(mark));
    assert_eq!(places(&module, Op::Kill), [here("discard")]);
    assert_eq!(places(&module, Op::Dot), [(COLOR_FILE, line_in(COLOR, "self.0.dot(WEIGHTS)"))]);
    assert_eq!(places(&module, Op::FMul), [here("let"), here("inlined")]);
    let returns = places(&module, Op::ReturnValue);
    assert!(returns.windows(2).any(|pair| pair == [here("first return"), here("second return")]), "{returns:?}");
    // The right side of `&&` is a block of its own, so the line is stated again.
    assert_eq!(places(&module, Op::FOrdGreaterThan).iter().filter(|&&place| place == here("else if")).count(), 2);
}

#[test]
fn a_rewrite_keeps_the_lines_of_what_it_changes() {
    let wrap_sine = |editor: &mut Editor| {
        let sine = editor.root().subtree().find(|node| matches!(node.kind(), Kind::Primitive(Primitive::Sin))).unwrap();
        editor.insert_before(&sine, |builder| builder.constant(2.0_f32).and_then(|two| builder.declare("two", two)))?;
        editor.replace(&sine, |builder| {
            let (sine, level) = (builder.original(&sine)?, builder.constant(0.5_f32)?);
            let floor = builder.instruction(Primitive::Floor, &[sine])?;
            builder.call::<lowered>(&[floor, level])
        })
    };
    let module = to_rspirv(&spirv(|options| options.debug_info().rewrite(wrap_sine))).unwrap();
    let here = |mark| (file!(), line(mark));
    assert_eq!(places(&module, Op::FMul), [here("let"), here("inlined")]);
    assert_eq!(places(&module, Op::Kill), [here("discard")]);
    assert_eq!(places(&module, Op::FSub), [here("added")]);
}

#[test]
fn files_are_sorted_and_numbered_after_the_imports() {
    let module = to_rspirv(&spirv(Options::debug_info)).unwrap();
    let files = all(&module, Op::String).map(|it| (it.result_id.unwrap(), it.operands[0].unwrap_literal_string()));
    // The vertex stage's file is not among them.
    assert_eq!(Vec::from_iter(files), [(2, COLOR_FILE.min(file!())), (3, COLOR_FILE.max(file!()))]);
    assert_eq!(all(&module, Op::Source).count(), 2);
}

#[test]
fn the_disassembly_has_rusts_names() {
    let words = spirv(SpirvOptions::debug_names);
    let text = disassemble(&words).unwrap();
    for name in ["lit", "clipped", "Rgb_luminance", "limit", "wave", "level", "light", "light_block", "Light", "uv"] {
        assert!(
            text.lines().any(|line| line.starts_with("OpName") && line.ends_with(&format!("\"{name}\""))),
            "{name} in {text}"
        );
    }
    assert!(text.lines().any(|line| line.starts_with("OpMemberName") && line.ends_with(" 0 \"färg\"")), "{text}");
    assert!(!text.contains("OpLine"));
    let named = validate::disassemble(&words).unwrap();
    assert!(named.contains("%wave = OpExtInst %float") && named.contains("%limit = OpFunctionParameter"), "{named}");
}

#[test]
fn long_source_is_split_between_characters() {
    // Each length puts the first cut at another byte of a character.
    for padding in 0..4 {
        let text = " ".repeat(padding) + &"🦀".repeat(140_000) + "\"\0";
        let own = text.clone();
        let words = spirv(|options| options.embed_source(move |file| (file == file!()).then(|| own.clone())));
        let module = to_rspirv(&words).unwrap();
        let sources = module.debug_string_source.iter().filter(|it| it.class.opcode != Op::String);
        let parts: Vec<_> = sources
            .filter_map(|it| {
                if let Some(Operand::LiteralString(part)) = it.operands.last() { Some(&part[..]) } else { None }
            })
            .collect();
        assert_eq!(parts.len(), 3);
        assert!(parts.concat() == text.replace('\0', "\u{fffd}"));
    }
}
