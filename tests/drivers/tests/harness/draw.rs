//! Every API draws the same pixels.

use shades_drivers::{
    Attribute, ColorTarget, Data, GlBindings, Resource, Sampler, Scalar, Texture, Topology, Vertices,
};

use super::*;

const PASS_POSITION: &str = "
    layout(location = 0) in vec2 position;
    void main() { gl_Position = vec4(position, 0.0, 1.0); }";

/// An anticlockwise triangle that covers all of clip space below `y = 0`.
fn lower_half() -> Vec<Vertices> {
    vec![Vertices {
        bytes: bytes(&[[-3f32, 0.0], [0.0, -3.0], [3.0, 0.0]]),
        stride: 8,
        attributes: vec![Attribute { location: 0, offset: 0, scalar: Scalar::F32, components: 2 }],
        per_instance: false,
    }]
}

fn bits(pixels: &[[f32; 4]]) -> Vec<[u32; 4]> {
    bytemuck::cast_slice(pixels).to_vec()
}

#[test]
fn rows_winding_and_targets_agree() {
    let fragment = "
        layout(location = 0) out vec4 color;
        layout(location = 1) out uvec4 facing;
        void main() {
            color = vec4(gl_FragCoord.xy, -2.0, 1e30);
            facing = uvec4(gl_FrontFacing, 0, 0, 0xffffffffu);
        }";
    let targets = vec![ColorTarget::Float([-7.0; 4]), ColorTarget::Uint([9; 4])];
    let job = Draw { vertices: lower_half(), targets, ..Draw::new(2, 2, 3) };
    for frame in draw_everywhere(PASS_POSITION, fragment, &job) {
        let colors = [[0.5, 0.5, -2.0, 1e30], [1.5, 0.5, -2.0, 1e30], [-7.0; 4], [-7.0; 4]];
        assert_eq!(frame.targets[0], bits(&colors));
        assert_eq!(frame.targets[1], [[1, 0, 0, !0], [1, 0, 0, !0], [9; 4], [9; 4]]);
    }
}

#[test]
fn points_carry_integers_through_the_depth_test() {
    let vertex = "
        layout(location = 0) in float depth;
        layout(location = 2) in ivec2 pair;
        layout(location = 3) in uint tag;
        layout(location = 0) flat out uvec4 carried;
        void main() {
            gl_Position = vec4(0.0, 0.0, depth, 1.0);
            gl_PointSize = 1.0;
            carried = uvec4(pair, tag, 0);
        }";
    let fragment = "
        layout(location = 0) flat in uvec4 carried;
        layout(location = 0) out uvec4 color;
        void main() { color = carried; }";
    let (near, far) = ([0.25f32.to_bits(), !0, 2, 3], [0.75f32.to_bits(), 4, 5, !6]);
    let attribute = |location, offset, scalar, components| Attribute { location, offset, scalar, components };
    let attributes =
        vec![attribute(0, 0, Scalar::F32, 1), attribute(2, 4, Scalar::I32, 2), attribute(3, 12, Scalar::U32, 1)];
    let mut job = Draw {
        vertices: vec![Vertices { bytes: bytes(&[near, far]), stride: 16, attributes, per_instance: false }],
        topology: Topology::Points,
        targets: vec![ColorTarget::Uint([0; 4])],
        ..Draw::new(1, 1, 2)
    };
    for (depth_test, [_, x, y, tag]) in [(true, near), (false, far)] {
        job.depth_test = depth_test;
        for frame in draw_everywhere(vertex, fragment, &job) {
            assert_eq!(frame.targets, [[[x, y, tag, 0]]]);
        }
    }
}

#[test]
fn a_draw_needs_no_attributes_and_may_write_storage() {
    let vertex = "void main() { gl_Position = vec4(0.0, 0.0, 0.0, 1.0); gl_PointSize = 1.0; }";
    let fragment = "
        layout(std430, binding = 0) buffer Counter { uint count; };
        void main() { atomicAdd(count, 1u); }";
    let resources = vec![Resource::new(0, 0, Data::Storage(vec![0; 4]))];
    let job = Draw { resources, topology: Topology::Points, ..Draw::new(1, 1, 5) };
    for frame in draw_everywhere(vertex, fragment, &job) {
        assert_eq!(frame.storage, [bytes(&[5])]);
    }
}

#[test]
fn old_glsl_is_bound_by_name() {
    let fragment = "
        layout(std140) uniform Tint { vec4 tint; };
        uniform highp sampler2D image;
        out vec4 color;
        void main() { color = texture(image, vec2(0.5)) * tint; }";
    let texture = Texture::rgba(1, 1, &[&[[3.0; 4]]]);
    let image = Data::Combined(texture, Sampler::default());
    let tint = Data::Uniform(bytes(&[1f32, 2.0, 3.0, 4.0]));
    let resources = vec![
        Resource::new(0, 2, tint.clone()).named("Tint"),
        Resource::new(0, 3, image.clone()).named("image"),
        Resource::new(0, 4, tint).named("OptimisedOut"),
        Resource::new(0, 5, image).named("optimised_out"),
    ];
    let job = Draw { resources, gl_bindings: GlBindings::ByName, vertices: lower_half(), ..Draw::new(1, 2, 3) };
    for (profile, header) in
        [(Profile::Core, "#version 330 core\n"), (Profile::Es, "#version 300 es\nprecision highp float;\n")]
    {
        let [vertex, fragment] = [PASS_POSITION, fragment].map(|body| [header, body].concat());
        let frame = printed(opengl(profile).draw(&vertex, &fragment, &job));
        assert_eq!(frame.targets, [bits(&[[3.0, 6.0, 9.0, 12.0], [0.0; 4]])]);
    }
}
