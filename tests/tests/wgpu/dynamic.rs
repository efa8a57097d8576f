//! A uniform's value for each draw or dispatch, through dynamic offsets.

use crate::errors::assert_says;
use crate::{cover, draw::colours};
use shades_core::prelude::*;
use shades_core::wgpu::{Buffer, Uniforms};
use shades_tests::on_wgpu::{Wgpu, both_routes};

/// It is longer than the least distance between two offsets.
#[shader]
#[derive(Clone, Copy)]
struct Job {
    weights: [f32; 17],
    slot: u32,
}

#[shader(compute(1))]
fn weigh(
    #[uniform] job: &Job,
    #[uniform] gain: &f32,
    #[uniform] tint: &Vec3,
    #[uniform] _dead: &f32,
    #[storage] out: &mut [Vec3],
) {
    out[job.slot as usize] = job.weights[16] * *gain * *tint;
}

#[test]
fn each_dispatch_gets_the_values_that_it_selects() {
    let gpu @ Wgpu { device, queue } = Wgpu::plain();
    let (jobs, tints) =
        ([2, 0, 1].map(|slot| Job { weights: [slot as f32 + 1.0; 17], slot }), [Vec3::X, vec3(2.0, 3.0, 4.0)]);
    let mut expected = [Vec3::ZERO; 3];
    jobs.iter().zip([0, 1, 0]).for_each(|(job, tint)| weigh(job, &10.0, &tints[tint], &0.0, &mut expected));

    let shader = || ComputeProgram::new(weigh::stage()).wgpu().unwrap();
    let dynamic = || ["tint", "job", "_dead"].iter().fold(shader(), |it, name| it.dynamic_offset(name).unwrap());
    for (_, shader) in both_routes(dynamic) {
        let (all, gain) = (Uniforms::new(device, &[jobs[0]; 3]).unwrap(), Buffer::uniform(device, &10.0_f32));
        all.write(queue, &jobs).unwrap();
        assert_says(all.write(queue, &[jobs[0]; 4]), "make a new buffer");
        let (pipeline, out) = (shader.pipeline(device).unwrap(), Buffer::storage(device, &[Vec3::NAN; 3][..]));
        let tints = Uniforms::new(device, &tints).unwrap();
        let bindings = pipeline.bind(&[("job", &all), ("gain", &gain), ("tint", &tints), ("out", &out)]).unwrap();
        gpu.compute(|pass| {
            pipeline.set(pass, &[&bindings]).unwrap();
            pipeline.dispatch(pass, [1; 3]).unwrap();
            for chosen in [&[("tint", 1), ("job", 1)], &[("job", 2), ("_dead", 7)]] {
                pipeline.select(pass, &bindings, chosen).unwrap();
                pipeline.dispatch(pass, [1; 3]).unwrap();
            }
            assert_says(pipeline.select(pass, &bindings, &[("job", 3)]), "`job` has no value 3, but only 3");
            assert_says(pipeline.select(pass, &bindings, &[("jbo", 0)]), "no `jbo`; it has: job, tint");
            assert_says(pipeline.select(pass, &bindings, &[("gain", 0)]), "call `dynamic_offset(\"gain\")`");
        });
        assert_eq!(out.read_vec(device, queue).unwrap(), expected);
        assert_says(pipeline.bind(&[("job", &tints)]), "is `Job`, but the buffer holds `Vec3`");
        assert_says(pipeline.bind(&[("job", &Uniforms::<Job>::new(device, &[]).unwrap())]), "empty");
        let gains = Uniforms::new(device, &[1.0_f32]).unwrap();
        assert_says(pipeline.bind(&[("gain", &gains)]), "is given `Uniforms`; call `dynamic_offset(\"gain\")`");
    }
    assert_says(shader().dynamic_offset("out"), "it has: job, gain, tint");
}

#[test]
fn each_draw_gets_its_own_field_of_a_bind_group() {
    #[shader(bind_group)]
    struct Object<'a> {
        #[uniform]
        colour: &'a Vec4,
    }

    #[shader(fragment)]
    fn paint(#[bind_group] object: &Object) -> Vec4 {
        *object.colour
    }

    let (gpu, format) = (Wgpu::plain(), wgpu::TextureFormat::Rgba32Float);
    let shader = RenderProgram::new(cover::stage(), paint::stage()).wgpu().unwrap();
    let pipeline =
        shader.dynamic_offset("object.colour").unwrap().pipeline(&gpu.device).target(format).build().unwrap();
    let (list, target) = (Uniforms::new(&gpu.device, &Vec4::AXES).unwrap(), gpu.target(format, uvec2(4, 1)));
    let bindings = pipeline.bind(&[("object.colour", &list)]).unwrap();
    gpu.draw(&[&target], |pass| {
        pipeline.set(pass, &[&bindings]).unwrap();
        for index in 0..list.len() {
            pipeline.select(pass, &bindings, &[("object.colour", index)]).unwrap();
            pass.set_scissor_rect(index, 0, 1, 1);
            pass.draw(0..3, 0..1);
        }
    });
    assert_eq!(colours(gpu, &target), Vec4::AXES);
}
