//! Attributes and varyings of every kind of type, and their locations.

use crate::host::{Host, bytes, vertices};
use crate::screen::{Pixel, assert_picture, corner, cover, one_triangle};
use shades_core::prelude::*;
use shades_drivers::Draw;

#[shader]
#[derive(Clone, Copy)]
enum Paint {
    Bare,
    Grey(f32),
    Indexed { page: i32 },
}

#[shader]
#[derive(Clone, Copy)]
struct Flags {
    lit: bool,
    mask: BVec2,
    nothing: (),
}

#[shader]
#[derive(Clone, Copy)]
struct Cargo {
    offset: IVec2,
    #[location(3)]
    turn: Mat2,
    ids: [u32; 2],
    flags: Flags,
    paint: Paint,
    /// A keyword of GLSL.
    flat: (f32, usize),
}

#[shader]
struct Shipped {
    cargo: Cargo,
    #[builtin(position)]
    position: Vec4,
    /// Spelt like a part of `cargo`.
    #[location(0)]
    cargo_offset: f32,
}

#[shader(vertex)]
fn ship(#[builtin(vertex_index)] index: u32, cargo: Cargo, #[location(0)] extra: f32) -> Shipped {
    Shipped { cargo, position: corner(index), cargo_offset: extra }
}

#[shader(fragment)]
fn unpack(Shipped { cargo, position, cargo_offset }: Shipped) -> Vec4 {
    let bits = |a: bool, b: bool| vec2(a as u32 as f32, b as u32 as f32);
    match position.x as u32 {
        0 => cargo.offset.as_vec2().extend(cargo_offset).extend(cargo.flat.0),
        1 => Vec4::from(cargo.turn.to_cols_array()),
        2 => uvec4(cargo.ids[position.y as usize % 2] % 1000, cargo.flat.1 as u32, 0, 0).as_vec4(),
        3 => Vec4::from((bits(cargo.flags.lit, cargo.flags.mask.any()), bits(cargo.flags.mask.x, cargo.flags.mask.y))),
        _ => match cargo.paint {
            Paint::Bare => Vec4::X,
            Paint::Grey(grey) => Vec4::Y * grey,
            Paint::Indexed { page } => Vec4::Z * page as f32,
        },
    }
}

fn attribute(cargo: &Cargo, name: &str) -> Vec<u8> {
    let paint = bytes(&cargo.paint);
    match name {
        "extra" => bytes(&0.5_f32),
        "offset" => bytes(&cargo.offset),
        "turn_0" => bytes(&cargo.turn.x_axis),
        "turn_1" => bytes(&cargo.turn.y_axis),
        "ids_0" => bytes(&cargo.ids[0]),
        "ids_1" => bytes(&cargo.ids[1]),
        "flags_lit" => bytes(&cargo.flags.lit),
        "flags_mask" => bytes(&cargo.flags.mask),
        "paint_tag" => paint[0..4].to_vec(),
        "paint_0" => paint[4..8].to_vec(),
        "paint_page" => paint[8..12].to_vec(),
        "flat_0" => bytes(&cargo.flat.0),
        "flat_1" => bytes(&cargo.flat.1),
        _ => panic!("there is no attribute `{name}`"),
    }
}

#[test]
fn any_plain_data_crosses_both_stages() {
    for (paint, lit) in [(Paint::Bare, true), (Paint::Grey(0.75), false), (Paint::Indexed { page: -3 }, true)] {
        let cargo = Cargo {
            offset: ivec2(-5, 9),
            turn: Mat2::from_cols_array(&[1.0, 2.0, 3.0, 4.0]),
            ids: [u32::MAX, 16_777_217],
            flags: Flags { lit, mask: BVec2::new(false, true), nothing: () },
            paint,
            flat: (1.5, 42),
        };
        let job = |reflection: &_| Draw { vertices: vertices(reflection, &[cargo; 3], attribute), ..one_triangle() };
        for (target, frame) in Host::default().draw(RenderProgram::new(ship::stage(), unpack::stage()), job) {
            let expected = |position| unpack(Shipped { position, ..ship(0, cargo, 0.5) });
            assert_picture(target, &frame.targets[0], |pixel| expected(pixel.position));
        }
    }
}

#[test]
fn automatic_locations_go_around_explicit_ones() {
    let reflection = ship::stage().spirv(Spirv::Vulkan1_0).unwrap().reflection;
    let locations: Vec<_> = reflection.attributes.iter().map(|attribute| attribute.location).collect();
    assert_eq!(locations, [1, 3, 4, 2, 5, 6, 7, 8, 9, 10, 11, 12, 0]);
}

#[test]
fn a_tuple_can_be_the_varyings_and_a_lone_vector_the_position() {
    #[shader]
    struct Clip(#[builtin(position)] Vec4);

    #[shader(vertex)]
    fn tupled(#[builtin(vertex_index)] index: u32) -> (Vec2, Clip, Option<i32>) {
        (corner(index).xy() * 0.5 + 0.5, Clip(corner(index)), Some(-2))
    }

    #[shader(fragment)]
    fn untupled((uv, Clip(position), extra): (Vec2, Clip, Option<i32>)) -> Vec4 {
        uv.extend(position.x).extend(extra.unwrap_or(0) as f32)
    }

    #[shader(vertex)]
    fn bare(#[builtin(vertex_index)] index: u32) -> Vec4 {
        corner(index)
    }

    #[shader(fragment)]
    fn placed(#[builtin(position)] position: Vec4) -> Vec4 {
        (position.xy() / vec2(16.0, 8.0)).extend(position.x).extend(-2.0)
    }

    let programs =
        [RenderProgram::new(tupled::stage(), untupled::stage()), RenderProgram::new(bare::stage(), placed::stage())];
    for (target, frame) in programs.into_iter().flat_map(|program| Host::default().draw(program, |_| one_triangle())) {
        assert_picture(target, &frame.targets[0], |pixel| placed(pixel.position));
    }
}

#[test]
fn a_fixed_matrix_keeps_all_its_columns_and_both_ends_agree() {
    shades! {
        struct Turned {
            tint: Vec4,
            #[location(0)]
            turn: Mat4,
            #[builtin(position)]
            position: Vec4,
        }

        #[shader(vertex)]
        fn turned() -> Turned {
            Turned { tint: Vec4::X, turn: Mat4::IDENTITY, position: Vec4::W }
        }

        #[shader(fragment)]
        fn tinted(turned: Turned) -> Vec4 {
            turned.turn * turned.tint
        }
    }

    let program = RenderProgram::new(turned::stage(), tinted::stage());
    for (version, location) in [(Glsl::Core410, "layout(location = 4) "), (Glsl::Core400, ""), (Glsl::Es300, "")] {
        let output = program.glsl(version).unwrap();
        assert!(output.vertex.contains(&format!("\n{location}out vec4 v_tint;")), "{}", output.vertex);
        assert!(output.fragment.contains(&format!("\n{location}in vec4 v_tint;")), "{}", output.fragment);
    }
}

#[test]
fn resources_may_have_the_names_of_keywords_built_ins_and_varyings() {
    #[shader(vertex)]
    #[allow(non_snake_case)]
    fn clashing(
        #[builtin(vertex_index)] index: u32,
        #[builtin(instance_index)] instance: u32,
        #[uniform] gl_Position: &f32,
        #[uniform] patch: &f32,
        #[uniform] v_uv: &f32,
        #[uniform] base_instance: &f32,
    ) -> Pixel {
        Pixel { uv: vec2(*gl_Position + *patch, *v_uv + *base_instance), ..cover(index + instance) }
    }

    #[shader(fragment)]
    fn shown(pixel: Pixel, #[uniform] main: &f32, #[uniform] out_color: &f32) -> Vec4 {
        pixel.uv.extend(*main).extend(*out_color)
    }

    let names = ["gl_Position", "patch", "v_uv", "base_instance", "main", "out_color"];
    let host = (0..).zip(names).fold(Host::default(), |host, (bit, name)| host.buffer(name, &((1 << bit) as f32)));
    for (target, frame) in host.draw(RenderProgram::new(clashing::stage(), shown::stage()), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], |_| vec4(3.0, 12.0, 16.0, 32.0));
    }
}
