//! Traits, generics, closures and iterator chains cost next to nothing in the output.

use crate::host::Host;
use crate::screen::{Pixel, assert_shades};
use shades_core::FragmentStage;
use shades_core::prelude::*;

#[shader]
#[derive(Clone, Copy)]
struct PointLight {
    position: Vec3,
    range: f32,
    color: Vec3,
}

#[shader]
struct Lights {
    count: usize,
    all: [PointLight; 8],
}

#[shader(fragment)]
fn by_hand(pixel: Pixel, #[uniform] lights: &Lights) -> Vec4 {
    let (point, normal) = (pixel.uv.extend(0.0), (pixel.uv - 0.5).extend(1.0).normalize());
    let mut total = Vec3::ZERO;
    for index in 0..lights.count.min(8) {
        let light = &lights.all[index];
        let towards = light.position - point;
        if towards.length() < light.range {
            total += light.color * (normal.dot(towards.normalize()).max(0.0) / (1.0 + towards.length_squared()));
        }
    }
    total.extend(1.0)
}

shades! {
    trait Light {
        fn towards(&self, point: Vec3) -> Vec3;
        fn range(&self) -> f32;
        fn color(&self) -> Vec3;
    }

    impl Light for PointLight {
        fn towards(&self, point: Vec3) -> Vec3 {
            self.position - point
        }

        fn range(&self) -> f32 {
            self.range
        }

        fn color(&self) -> Vec3 {
            self.color
        }
    }

    fn gather<L: Light>(lights: &[L], count: usize, point: Vec3, reflect: impl Fn(Vec3) -> f32) -> Vec3 {
        lights
            .iter()
            .take(count)
            .map(|light| (light, light.towards(point)))
            .filter(|(light, towards)| towards.length() < light.range())
            .map(|(light, towards)| light.color() * (reflect(towards.normalize()) / (1.0 + towards.length_squared())))
            .sum()
    }
}

#[shader(fragment)]
fn generic(pixel: Pixel, #[uniform] lights: &Lights) -> Vec4 {
    let (point, normal) = (pixel.uv.extend(0.0), (pixel.uv - 0.5).extend(1.0).normalize());
    gather(&lights.all, lights.count, point, |direction| normal.dot(direction).max(0.0)).extend(1.0)
}

fn instructions(stage: FragmentStage<Pixel>) -> usize {
    shades_core::to_rspirv(&stage.spirv(Spirv::Vulkan1_1).unwrap().code).unwrap().all_inst_iter().count()
}

#[test]
fn a_generic_iterator_chain_is_at_most_a_tenth_longer_than_a_loop() {
    let (by_hand, generic) = (instructions(by_hand::stage()), instructions(generic::stage()));
    println!("{by_hand} SPIR-V instructions by hand, {generic} with generics and iterators");
    assert!(generic * 10 <= by_hand * 11);
}

#[test]
fn both_draw_the_same_picture() {
    let light = |n: f32| PointLight { position: vec3(n / 6.0, 0.4, 0.3), range: 0.63, color: vec3(1.0, n / 8.0, 0.2) };
    let lights = Lights { count: 6, all: core::array::from_fn(|index| light(index as f32)) };
    for stage in [by_hand::stage(), generic::stage()] {
        assert_shades(&Host::default().buffer("lights", &lights), stage, |pixel| by_hand(pixel, &lights));
    }
}
