//! Resources in generic code, in structs, and for naga.

use super::images::zeroed;
use super::pattern::{float, samplers, texture, unsigned};
use super::words;
use crate::host::{bytes, grid};
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;
use shades_core::prelude::*;
use shades_core::{ImageFormat, SampleType, SubgroupValue, Texel, disassemble};
use shades_drivers::{Compute, Shape, Texture, Vulkan};
use shades_tests::validate_spirv;

#[test]
fn generic_functions_and_bind_groups_take_any_resource() {
    shades! {
        struct Queue<Items: ?Sized> {
            len: AtomicU32,
            items: Items,
        }

        fn corner<T: Texel>(texture: &Texture2D<T>) -> T {
            Texture2D::load(texture, texture.size() - 1)
        }

        fn fill<F: ImageFormat>(image: &mut Image2D<F>, texel: F::Texel) {
            for x in 0..Image2D::size(image).x {
                image.store(uvec2(x, 0), texel);
            }
        }
    }

    #[shader(bind_group)]
    struct Scene<'a> {
        ids: &'a [Texture2D<UVec4>; 2],
        colors: &'a Texture2D,
        row: &'a mut Image2D<R32Float>,
        #[storage]
        queue: &'a mut Queue<[u32]>,
    }

    #[shader(compute(1))]
    fn gather(#[bind_group] scene: &mut Scene) {
        fill(scene.row, corner(scene.colors).y);
        for ids in scene.ids {
            scene.queue.items[scene.queue.len.fetch_add(1, Relaxed) as usize] = corner(ids).x;
        }
    }

    let (size, last) = (uvec3(2, 2, 1), uvec3(1, 1, 0));
    let host = samplers()
        .array("scene.ids", [0, 1].map(|seed| texture(Shape::D2, size, SampleType::Uint, seed..seed + 1)))
        .texels("scene.colors", texture(Shape::D2, size, SampleType::Float, 0..1))
        .texels("scene.row", zeroed::<R32Float>(uvec3(3, 1, 1)))
        .buffer("scene.queue", &[1_u32, 9, 0, 0]);
    for (target, buffers) in host.dispatch(gather::stage(), [1; 3]) {
        assert_eq!(words(&buffers["scene.queue"]), [3, 9, unsigned(0, last).x, unsigned(1, last).x], "{target}");
        assert_eq!(buffers["scene.row"], bytes(&[float(0, last).y; 3]), "{target}");
    }
}

#[test]
fn a_generic_function_takes_part_in_a_subgroup() {
    #[shader]
    fn first_total<T: SubgroupValue>(value: T) -> T {
        subgroup_broadcast_first(subgroup_add(value))
    }

    #[shader(compute(4))]
    fn sum(#[storage] totals: &mut (Vec2, u32)) {
        *totals = (first_total(totals.0), first_total(1));
    }

    let words = sum::stage().spirv(Spirv::Vulkan1_1).unwrap().code;
    validate_spirv(&words, Spirv::Vulkan1_1);
    let text = disassemble(&words).unwrap();
    assert!(text.contains("OpGroupNonUniformFAdd") && text.contains("OpGroupNonUniformIAdd"), "{text}");
}

#[test]
fn output_for_naga_lacks_what_it_cannot_read() {
    #[shader(compute(4, 4))]
    fn shift(#[builtin(global_invocation_id)] id: UVec3, layers: &mut Image2DArray<R32Uint>) {
        layers.store(id.xy(), 0, id.x + 10 * id.y);
        storage_barrier();
        layers.store(id.xy(), 1, layers.load(id.xy() + 1, 0));
    }

    #[shader(fragment)]
    fn bindless(#[builtin(position)] position: Vec4, all: &[Texture2D; 64], linear: &Sampler) -> Vec4 {
        all[position.x as usize].sample(linear, position.xy())
    }

    let options = Options::new(Spirv::Vulkan1_1).for_naga();
    let output = shift::stage().spirv(options.clone()).unwrap();
    let text =
        disassemble(&output.code).unwrap() + &disassemble(&bindless::stage().spirv(options).unwrap().code).unwrap();
    assert!(!text.contains("Coherent") && !text.contains("NonUniform") && !text.contains("OpSwitch"), "{text}");

    // Positions are still kept in bounds.
    let (size, own) = (uvec2(3, 2), output.reflection.resource("layers").unwrap());
    let image = shades_drivers::Data::Image(Texture { shape: Shape::D2Array, ..zeroed::<R32Uint>(size.extend(2)) });
    let job = Compute { resources: vec![shades_drivers::Resource::new(own.set, own.binding, image)], groups: [1; 3] };
    let layer = |step: u32| grid(size).map(move |at| (at + step).min(size - 1).dot(uvec2(1, 10)));
    let stored = Vulkan::get().unwrap().compute(&output.code, &job).unwrap();
    assert_eq!(words(&stored[0]), Vec::from_iter(layer(0).chain(layer(1))));
}
