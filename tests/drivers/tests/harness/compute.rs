//! Buffers, textures and samplers reach compute shaders.

use shades_drivers::{Compare, Data, Filter, MemberLayout, Resource, Sampler, Texture, Wrap};

use super::*;

const SCALE: &str = "
    layout(local_size_x = 2) in;
    layout(std140, binding = 0) uniform Scale { uint factor; mat3 turn; float weights[2]; } scale;
    layout(std430, binding = 1) buffer Values { uint values[]; };
    void main() { values[gl_GlobalInvocationID.x] *= scale.factor; }";

fn two_levels() -> Texture {
    Texture::rgba(2, 1, &[&[[1.0; 4], [3.0; 4]], &[[8.0; 4]]])
}

#[test]
fn buffers_round_trip_from_parallel_threads() {
    let scale_by = |factor: u32| {
        let resources = vec![
            Resource::new(0, 0, Data::Uniform(bytes(&[factor; 24]))),
            Resource::new(0, 1, Data::Storage(bytes(&[1, 2, 3, 4, 5]))),
        ];
        for storage in compute_everywhere(SCALE, &Compute { resources, groups: [2, 1, 1] }) {
            assert_eq!(storage, [bytes(&[factor, 2 * factor, 3 * factor, 4 * factor, 5])]);
        }
    };
    std::thread::scope(|scope| {
        for factor in 2..8 {
            scope.spawn(move || scale_by(factor));
        }
    });
}

#[test]
fn samplers_filter_wrap_and_compare() {
    let shader = "
        layout(local_size_x = 1) in;
        layout(binding = 0) uniform sampler2D nearest_repeat;
        layout(binding = 1) uniform sampler2D linear_clamp;
        layout(binding = 2) uniform sampler2DShadow shadow;
        layout(std430, binding = 3) buffer Results { float results[]; };
        void main() {
            results[0] = textureLod(nearest_repeat, vec2(1.4, 0.5), 0.0).x;
            results[1] = textureLod(nearest_repeat, vec2(0.5), 1.0).x;
            results[2] = textureLod(linear_clamp, vec2(0.5), 0.0).x;
            results[3] = textureLod(linear_clamp, vec2(1.25, 0.5), 0.0).x;
            results[4] = textureLod(shadow, vec3(0.5, 0.25, 0.5), 0.0);
            results[5] = textureLod(shadow, vec3(0.5, 0.75, 0.5), 0.0);
        }";
    let linear_clamp = Sampler { filter: Filter::Linear, wrap: Wrap::Clamp, ..Sampler::default() };
    let comparing = Sampler { compare: Some(Compare::LessEqual), ..Sampler::default() };
    let depth = Texture::depth(1, 2, &[0.25, 0.5]);
    let resources = vec![
        Resource::new(0, 0, Data::Combined(two_levels(), Sampler::default())),
        Resource::new(0, 1, Data::Combined(two_levels(), linear_clamp)),
        Resource::new(0, 2, Data::Combined(depth, comparing)),
        Resource::new(0, 3, Data::Storage(vec![0xff; 24])),
    ];
    for storage in compute_everywhere(shader, &Compute { resources, groups: [1; 3] }) {
        assert_eq!(storage, [bytes(&[1f32, 8.0, 2.0, 3.0, 0.0, 1.0])]);
    }
}

#[test]
fn vulkan_binds_separate_samplers_in_sparse_sets() {
    let shader = "
        layout(set = 2, binding = 5) uniform texture2D image;
        layout(set = 2, binding = 1) uniform sampler nearest;
        layout(set = 0, binding = 1) buffer Result { float result; };
        void main() { result = textureLod(sampler2D(image, nearest), vec2(0.75), 0.0).x; }";
    let resources = vec![
        Resource::new(2, 5, Data::Texture(two_levels())),
        Resource::new(2, 1, Data::Sampler(Sampler::default())),
        Resource::new(0, 1, Data::Storage(vec![0; 4])),
    ];
    let job = Compute { resources, groups: [1; 3] };
    assert_eq!(printed(vulkan().compute(&spirv(Stage::Compute, shader), &job)), [bytes(&[3f32])]);
}

#[test]
fn opengl_reports_block_layout() {
    let source = [DESKTOP, SCALE].concat();
    let block = printed(opengl(Profile::Core).uniform_block(&[(Stage::Compute, &source)], "Scale"));
    let member = |offset, array_stride, matrix_stride| MemberLayout { offset, array_stride, matrix_stride };
    assert_eq!(block.size, 96);
    assert_eq!(block.members["Scale.turn"], member(16, 0, 16));
    assert_eq!(block.members["Scale.weights[0]"], member(64, 16, 0));
}
