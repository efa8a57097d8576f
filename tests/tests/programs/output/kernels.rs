//! Everyday shaders over buffers and workgroup memory come out as a person would write them.

#![allow(clippy::needless_range_loop, reason = "that is what is tested")]

use super::words_in;
use shades_core::prelude::*;
use shades_core::{ComputeStage, Packing, to_bytes};
use shades_drivers::{Compute, Data, OpenGl, Profile, Resource, Vulkan};

fn glsl(stage: ComputeStage) -> String {
    stage.glsl(Glsl::Core450).unwrap().code
}

/// The last buffer after a dispatch, which must be the same on Vulkan and OpenGL.
fn run(stage: ComputeStage, groups: u32, buffers: &[Data]) -> Vec<f32> {
    shades_tests::validate_compute(ComputeProgram::new(stage));
    let job = |reflection: &shades_core::Reflection| {
        let bind = |(own, data): (&shades_core::Resource, &Data)| Resource::new(own.set, own.binding, data.clone());
        Compute { resources: reflection.resources.iter().zip(buffers).map(bind).collect(), groups: [groups, 1, 1] }
    };
    let (spirv, glsl) = (stage.spirv(Spirv::Vulkan1_1).unwrap(), stage.glsl(Glsl::Core450).unwrap());
    let results = Vulkan::get().unwrap().compute(&spirv.code, &job(&spirv.reflection)).unwrap();
    assert_eq!(results, OpenGl::get(Profile::Core).unwrap().compute(&glsl.code, &job(&glsl.reflection)).unwrap());
    results.last().unwrap().as_chunks().0.iter().map(|&bytes| f32::from_le_bytes(bytes)).collect()
}

fn storage(values: &[f32]) -> Data {
    Data::Storage(to_bytes(values, Packing::Std430))
}

fn ramp(len: u16) -> Vec<f32> {
    (0..len).map(|index| f32::from(index * 7 % 19)).collect()
}

/// Runs a kernel from one slice to another on the CPU and the GPU. Its GLSL has only this many tests of a length.
macro_rules! check_kernel {
    ($tests:literal, |$i:ident, $input:ident, $output:ident| $($body:tt)*) => {{
        #[shader(compute(64))]
        fn entry(#[builtin(global_invocation_id)] id: UVec3, #[storage] $input: &[f32], #[storage] $output: &mut [f32]) {
            let $i = id.x as usize;
            $($body)*
        }

        let (text, input, mut expected) = (glsl(entry::stage()), ramp(50), ramp(45));
        assert_eq!(text.matches(".length()").count(), $tests, "{text}");
        assert!(!text.contains(" ? "), "{text}");
        let got = run(entry::stage(), 1, &[storage(&input), storage(&expected)]);
        (0..64).for_each(|x| entry(uvec3(x, 0, 0), &input, &mut expected));
        assert_eq!(got, expected);
    }};
}

#[test]
fn a_test_of_the_length_is_the_only_one() {
    check_kernel!(2, |i, velocities, positions| {
        if i >= positions.len() || i >= velocities.len() {
            return;
        }
        positions[i] += velocities[i] * 0.5;
    });
    check_kernel!(2, |i, input, output| {
        let count = input.len().min(output.len());
        if i > 0 && i < count {
            output[i] = input[i] - input[i - 1] + input[i / 2];
        }
    });
    check_kernel!(2, |i, input, output| {
        if let Some(own) = output.get_mut(i) {
            *own = *own * 2.0 + input.len() as f32;
        }
    });
    check_kernel!(3, |i, input, output| {
        if i < input.len() && i < output.len() {
            output[i] = input[input.len() - 1 - i];
        }
    });
}

#[test]
fn loops_over_a_buffer_need_no_checks() {
    check_kernel!(4, |i, input, output| {
        let mut sum = input.iter().sum::<f32>();
        for k in 1..input.len() {
            sum += input[k] * input[k - 1];
        }
        for tap in -2..=2 {
            let at = i as i32 + tap;
            if at >= 0 && at < input.len() as i32 {
                sum += input[at as usize];
            }
        }
        if i < output.len() {
            output[i] = sum;
        }
    });
}

#[test]
fn a_large_uniform_is_read_where_it_is() {
    #[shader]
    #[derive(Clone, Copy)]
    struct Joint {
        pose: Mat4,
        previous: Mat4,
        weight: f32,
    }

    #[shader]
    struct Skeleton {
        root: Joint,
        joints: [Joint; 16],
    }

    #[shader]
    fn weight_of(joint: &Joint) -> f32 {
        joint.weight.abs() + 1.0
    }

    #[shader]
    fn total(joints: &[Joint; 16]) -> f32 {
        joints.iter().map(weight_of).sum()
    }

    #[shader(compute(16))]
    fn skin(
        #[builtin(local_invocation_index)] i: u32,
        #[uniform] skeleton: &Skeleton,
        #[storage] output: &mut [f32; 16],
    ) {
        let joint = skeleton.joints[i as usize];
        let mut sum =
            (joint.pose * Vec4::ONE).x + weight_of(&skeleton.root) + weight_of(&joint) + total(&skeleton.joints);
        for other in &skeleton.joints {
            sum += other.previous.x_axis.x;
        }
        output[i as usize] = sum;
    }

    let text = glsl(skin::stage());
    // The type is named by its definition and by the two members of the block.
    assert!(text.matches("Joint ").count() == 3 && !words_in(&text).contains("min"), "{text}");
    let joint = |index| Joint { pose: Mat4::IDENTITY * index as f32, previous: Mat4::IDENTITY, weight: index as f32 };
    let (skeleton, mut expected) = (Skeleton { root: joint(40), joints: std::array::from_fn(joint) }, [0.0; 16]);
    (0..16).for_each(|i| skin(i, &skeleton, &mut expected));
    assert_eq!(
        run(skin::stage(), 1, &[Data::Uniform(to_bytes(&skeleton, Packing::Std140)), storage(&[0.0; 16])]),
        expected
    );
}

/// The GLSL of a kernel with a tile of 8 by 4, and the tile's contents at its end, in the last of several workgroups.
macro_rules! tiled {
    (|$id:ident, $tile:ident| $($body:tt)*) => {{
        #[shader(compute(8, 4))]
        fn entry(
            #[builtin(local_invocation_id)] $id: UVec3,
            #[builtin(workgroup_id)] group: UVec3,
            #[storage] output: &mut [[f32; 8]; 4],
            #[workgroup] $tile: &mut [[f32; 8]; 4],
        ) {
            $($body)*
            workgroup_barrier();
            let (x, y) = ($id.x as usize, $id.y as usize);
            if group.x == 7 {
                output[y][x] = $tile[3 - y][7 - x];
            }
            workgroup_barrier();
            $tile[y][x] = 99.0;
        }

        let contents = run(entry::stage(), 8, &[storage(&[-1.0; 32])]);
        (glsl(entry::stage()), Vec::from_iter(contents.into_iter().rev()))
    }};
}

#[test]
fn workgroup_memory_that_is_filled_is_not_cleared_first() {
    let (text, contents) = tiled!(|id, tile| tile[id.y as usize][id.x as usize] = (id.y * 8 + id.x) as f32;);
    assert_eq!(contents, Vec::from_iter((0..32_u8).map(f32::from)));
    assert!(text.matches("barrier()").count() == 2 && !text.contains("= 0.0") && !text.contains("min("), "{text}");

    let (text, contents) = tiled!(|id, tile| {
        let (x, y) = (id.x as usize, id.y as usize);
        if x < 4 { tile[y][x] = 1.0 } else { tile[y][x] = 2.0 }
    });
    assert!(contents.iter().sum::<f32>() == 48.0 && !text.contains("= 0.0"), "{text}");
}

#[test]
fn a_flat_tile_is_filled_by_rows() {
    macro_rules! clears {
        ($width:literal) => {{
            #[shader(compute(8, 4))]
            fn entry(
                #[builtin(local_invocation_id)] id: UVec3,
                #[storage] last: &mut f32,
                #[workgroup] tile: &mut [f32; 32],
            ) {
                let own = (id.y * $width + id.x) as usize;
                tile[own] = 1.0;
                workgroup_barrier();
                if own == 0 {
                    *last = tile[31];
                }
            }
            (glsl(entry::stage()).contains("= 0.0"), run(entry::stage(), 1, &[storage(&[-1.0])])[0])
        }};
    }
    assert_eq!([clears!(8), clears!(4)], [(false, 1.0), (true, 0.0)]);
}

#[test]
fn workgroup_memory_that_may_be_seen_unwritten_is_cleared() {
    let partly_filled = [
        (
            tiled!(|id, tile| if id.x < 4 {
                tile[id.y as usize][id.x as usize] = 1.0
            }),
            16.0,
        ),
        (tiled!(|id, tile| tile[id.y as usize][id.y as usize] = 1.0;), 4.0),
        (tiled!(|id, tile| tile[id.y as usize][id.x as usize] += 1.0;), 32.0),
        (
            tiled!(|id, tile| for _ in 0..id.x / 4 {
                tile[id.y as usize][id.x as usize] = 1.0
            }),
            16.0,
        ),
    ];
    for ((text, contents), sum) in partly_filled {
        assert!(contents.iter().sum::<f32>() == sum && text.contains("= 0.0"), "{contents:?} from\n{text}");
    }
}

#[test]
fn a_barrier_stands_alone_where_it_orders_workgroup_memory() {
    #[shader(compute(2))]
    fn swap(
        #[builtin(local_invocation_index)] own: u32,
        #[storage] output: &mut [u32; 2],
        #[workgroup] pair: &mut [u32; 2],
    ) {
        pair[own as usize] = own;
        workgroup_barrier();
        output[own as usize] = pair[1 - own as usize];
    }

    for (version, is_alone) in
        [(Glsl::Es310, false), (Glsl::Core450, false), (Glsl::Core460, true), (Glsl::Vulkan450, true)]
    {
        let text = swap::stage().glsl(version).unwrap().code;
        assert!(text.contains(" barrier();") && text.contains("memoryBarrierShared();") != is_alone, "{text}");
    }
}
