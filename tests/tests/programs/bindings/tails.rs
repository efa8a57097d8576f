//! Buffers that end in a run-time array.

use crate::host::{Host, bytes};
use shades_core::prelude::*;

#[shader]
#[derive(Clone, Copy)]
struct Lamp {
    direction: Vec3,
    on: bool,
}

#[shader]
struct List<Items: ?Sized> {
    count: u32,
    #[offset(16)]
    tint: Vec2,
    items: Items,
}

#[shader]
impl<T> List<[T]> {
    fn push(&mut self, item: T) {
        self.items[self.count as usize] = item;
        self.count += 1;
    }
}

#[shader]
fn brightness(lamps: &[Lamp]) -> f32 {
    lamps.iter().filter(|lamp| lamp.on).map(|lamp| lamp.direction.y).sum()
}

#[shader(compute(1))]
fn gather(#[storage] lamps: &List<[Lamp]>, #[storage] source: &List<[f32]>, #[storage] sink: &mut List<[f32]>) {
    let List { count, tint, items } = lamps;
    sink.push(brightness(&items[..*count as usize]) + tint.y);
    let mut local = List { count: 1, tint: Vec2::ZERO, items: [0.0; 2] };
    let unsized_local: &mut List<[f32]> = &mut local;
    unsized_local.push(source.items.last().copied().unwrap_or(0.0));
    unsized_local.tint.x = unsized_local.items.len() as f32;
    sink.push(local.items[1] * local.tint.x / local.count as f32);
    sink.tint = vec2(lamps.items.len() as f32, (source.items.len() * 10 + sink.items.len()) as f32);
}

#[test]
fn a_head_and_its_items_are_read_measured_and_written() {
    let lamp = |y, on| Lamp { direction: vec3(0.0, y, 0.0), on };
    let items = [lamp(1.0, true), lamp(2.0, false), lamp(4.0, true), lamp(8.0, true)];
    let lamps: &List<[Lamp]> = &List { count: 3, tint: vec2(0.0, 0.5), items };
    let source: &List<[f32]> = &List { count: 0, tint: Vec2::ZERO, items: [1.0, 2.0, 3.0] };
    let sink: &mut List<[f32]> = &mut List { count: 1, tint: Vec2::ZERO, items: [9.0; 5] };
    let host = Host::default().buffer("lamps", lamps).buffer("source", source).buffer("sink", sink);
    gather(lamps, source, sink);
    assert_eq!((&sink.items, sink.tint), (&[9.0, 5.5, 3.0, 9.0, 9.0][..], vec2(4.0, 35.0)));
    for (target, buffers) in host.dispatch(gather::stage(), [1; 3]) {
        assert_eq!(buffers["sink"], bytes(sink), "{target:?}");
    }
}

#[test]
fn an_over_dispatch_changes_neither_the_head_nor_the_last_item() {
    #[shader]
    struct Scaled {
        scale: f32,
        items: [Vec2],
    }

    #[shader(compute(8))]
    fn scale(#[builtin(global_invocation_id)] id: UVec3, #[storage] buffer: &mut Scaled) {
        buffer.items[id.x as usize] = Vec2::splat(id.x as f32 * buffer.scale);
    }

    let host = Host::default().buffer("buffer", &(2.0_f32, &[Vec2::ZERO; 3][..]));
    for (target, buffers) in host.dispatch(scale::stage(), [2, 1, 1]) {
        assert_eq!(buffers["buffer"], bytes(&(2.0_f32, &[0.0, 2.0, 4.0].map(Vec2::splat)[..])), "{target:?}");
    }
}
