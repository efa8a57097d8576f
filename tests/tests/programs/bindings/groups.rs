//! Structs of resources.

use super::{GL, VULKAN, bindings, faults};
use crate::host::{Host, bytes};
use crate::screen::{Pixel, assert_picture, corner, cover, one_triangle};
use core::sync::atomic::{AtomicU32, Ordering};
use shades_core::prelude::*;
use shades_core::{Reflection, ResourceKind};
use shades_drivers::{Format, Shape, Texture};

#[shader(bind_group)]
#[derive(Clone, Copy)]
struct Material<'a> {
    #[uniform]
    tint: &'a Vec4,
    image: &'a Texture2D,
    #[binding(slot = 0)]
    sampler: &'a Sampler,
    #[uniform]
    height: f32,
}

#[shader(bind_group)]
#[binding(set = 0)]
struct View<'a> {
    #[uniform]
    shift: &'a Vec2,
}

#[shader]
impl Material<'_> {
    fn color(&self, uv: Vec2) -> Vec4 {
        self.image.sample(self.sampler, uv) * *self.tint
    }
}

#[shader(vertex)]
fn raised(#[builtin(vertex_index)] index: u32, #[bind_group] view: &View, #[bind_group] front: &Material) -> Pixel {
    Pixel { position: corner(index), uv: *view.shift + front.height }
}

#[shader(fragment)]
fn layered(pixel: Pixel, #[bind_group] front: &Material, #[bind_group] back: Material, #[uniform] gain: &f32) -> Vec4 {
    let (Material { tint, .. }, mut back) = (back, back);
    back.height += 1.0;
    front.color(pixel.uv) + back.color(pixel.uv) * *gain + *tint * back.height + pixel.uv.xyxy()
}

#[shader(fragment)]
fn flat(
    #[bind_group]
    #[binding(set = 3)]
    only: &Material<'_>,
) -> Vec4 {
    *only.tint
}

fn program() -> RenderProgram {
    RenderProgram::new(raised::stage(), layered::stage())
}

#[test]
fn stages_and_functions_share_a_group() {
    let (images, sampler) =
        ([0.25, 0.5].map(|grey| Texture2D::from_fn(UVec2::ONE, |_| Vec4::splat(grey))), Sampler::default());
    let front = Material { tint: &vec4(1.0, 2.0, 3.0, 4.0), image: &images[0], sampler: &sampler, height: 5.0 };
    let (back, view) =
        (Material { tint: &vec4(10.0, 20.0, 30.0, 40.0), image: &images[1], ..front }, View { shift: &Vec2::Y });
    let host = Host::default()
        .buffer("view.shift", view.shift)
        .buffer("front.height", &front.height)
        .buffer("gain", &2.0_f32)
        .buffer("back.height", &back.height);
    let host = host.buffer("front.tint", front.tint).texture("front.image", front.image, 1).sampler(
        "front.sampler",
        sampler,
        false,
    );
    let host = host.buffer("back.tint", back.tint).texture("back.image", back.image, 1).sampler(
        "back.sampler",
        sampler,
        false,
    );
    let uv = raised(0, &view, &front).uv;
    for (target, frame) in host.draw(program(), |_| one_triangle()) {
        assert_picture(target, &frame.targets[0], |pixel| layered(Pixel { uv, ..pixel }, &front, back, &2.0));
    }
}

#[test]
fn a_group_has_a_set_to_itself_and_the_same_layout_in_every_program() {
    let layout = |reflection: &Reflection, name: &str| {
        let group = reflection.bind_group(name).unwrap();
        (group.set, Vec::from_iter(group.resources.iter().map(|own| (own.binding, format!("{:?}", own.kind)))))
    };
    let (whole, part) = (program().spirv(VULKAN).unwrap().reflection, flat::stage().spirv(VULKAN).unwrap().reflection);
    let (front, back, only) = (layout(&whole, "front"), layout(&whole, "back"), layout(&part, "only"));
    assert_eq!(
        (layout(&whole, "view").0, whole.resource("gain").unwrap().set, front.0, back.0, only.0),
        (0, 1, 2, 3, 3)
    );
    assert_eq!(Vec::from_iter(only.1.iter().map(|own| own.0)), [1, 2, 0, 3]);
    assert_eq!((&front.1, &back.1), (&only.1, &only.1));
    assert_eq!(bindings(&part), [("only.tint", 3, 1)]);
    assert!(program().glsl(GL).unwrap().reflection.bind_groups.is_empty());
}

#[test]
fn sets_list_each_entry_once_and_keep_their_gaps() {
    let names = |reflection: Reflection| {
        Vec::from_iter(reflection.sets().iter().map(|set| Vec::from_iter(set.iter().map(|entry| entry.name))))
    };
    let only = vec!["only.sampler", "only.tint", "only.image", "only.height"];
    assert_eq!(names(flat::stage().spirv(VULKAN).unwrap().reflection), [vec![], vec![], vec![], only]);
    let whole = names(program().spirv(VULKAN).unwrap().reflection);
    assert_eq!((whole.len(), &whole[..2]), (4, &[vec!["view.shift"], vec!["gain"]][..]));
}

#[test]
fn nothing_else_may_enter_a_groups_set() {
    #[shader(fragment)]
    fn intruder(
        #[bind_group] view: &View,
        #[uniform]
        #[binding(set = 0, slot = 5)]
        gain: &f32,
    ) -> Vec4 {
        view.shift.xyxy() * *gain
    }

    #[shader(fragment)]
    fn twice(#[bind_group] left: &View, #[bind_group] right: &View) -> Vec4 {
        left.shift.xyxy() + right.shift.xyxy()
    }

    let program = RenderProgram::new(cover::stage(), intruder::stage());
    assert_eq!(faults(program.spirv(VULKAN)), ["set 0 is the bind group `view`, so `gain` needs another"]);
    assert_eq!(faults(twice::stage().spirv(VULKAN)), ["set 0 is the bind group `left`, so `right` needs another"]);
}

#[test]
fn stages_must_agree_on_a_groups_type() {
    #[shader(fragment)]
    fn other(#[bind_group] front: &View) -> Vec4 {
        front.shift.xyxy()
    }

    assert!(
        faults(RenderProgram::new(raised::stage(), other::stage()).glsl(GL))[0].contains("`front` is declared twice")
    );
}

#[shader(bind_group)]
struct Work<'a, const N: usize> {
    #[uniform]
    weights: &'a [f32; N],
    #[storage]
    input: &'a [f32],
    #[storage]
    output: &'a mut [f32],
}

#[shader]
fn weigh<const N: usize>(work: &mut Work<N>, index: usize) {
    work.output[index] = work.input[index] * work.weights[index % N];
}

#[test]
fn a_group_holds_buffers_that_are_written() {
    #[shader(compute(4))]
    fn run(#[builtin(global_invocation_id)] id: UVec3, #[bind_group] work: &mut Work<2>) {
        weigh(work, id.x as usize);
    }

    let host =
        Host::default().buffer("work.weights", &[2.0_f32, 3.0]).buffer("work.input", &[1.0_f32, 10.0, 100.0][..]);
    for (target, buffers) in host.buffer("work.output", &[0.0_f32; 3][..]).dispatch(run::stage(), [1; 3]) {
        assert_eq!(buffers["work.output"], bytes(&[2.0_f32, 30.0, 200.0]), "{target:?}");
    }
}

#[test]
fn a_shared_group_is_only_read_and_its_unused_members_ask_nothing_of_the_target() {
    #[shader(fragment)]
    fn peek(#[bind_group] work: &Work<2>) -> Vec4 {
        Vec4::splat(work.output[0])
    }

    #[shader(fragment)]
    fn weights(#[bind_group] work: &Work<2>) -> Vec4 {
        Vec4::splat(work.weights[1])
    }

    let reflection = peek::stage().spirv(VULKAN).unwrap().reflection;
    assert!(matches!(reflection.resources[0].kind, ResourceKind::Storage { writable: false, .. }));
    assert!(matches!(reflection.bind_groups[0].resources[2].kind, ResourceKind::Storage { writable: true, .. }));
    assert!(weights::stage().glsl(Glsl::Es300).is_ok());
    assert!(faults(peek::stage().glsl(Glsl::Es300))[0].contains("no storage buffers"));
}

#[test]
fn a_group_holds_images_arrays_and_a_list_with_an_atomic_head() {
    #[shader]
    struct Queue<Items: ?Sized> {
        len: AtomicU32,
        items: Items,
    }

    #[shader(bind_group)]
    struct Scan<'a> {
        layers: &'a [Texture2D; 2],
        marks: &'a mut Image2D<R32Uint>,
        #[storage]
        found: &'a Queue<[f32]>,
    }

    #[shader(compute(4))]
    fn scan(#[builtin(local_invocation_index)] own: u32, #[bind_group] scan: Scan) {
        let place = scan.found.len.fetch_add(1, Ordering::Relaxed);
        if own == 0 {
            let sum = scan.layers[0].load(UVec2::ZERO).x + scan.layers[1].load(UVec2::ZERO).x;
            scan.marks.store(UVec2::ZERO, sum as u32 + scan.found.items[1] as u32 + place / 4);
        }
    }

    let marks =
        Texture { shape: Shape::D2, size: [1; 3], format: Format::named("r32ui").unwrap(), levels: vec![vec![0; 4]] };
    let layers = [1.0, 2.0].map(|red| Texture::rgba(1, 1, &[&[[red; 4]]]));
    let host = Host::default().array("scan.layers", layers).texels("scan.marks", marks);
    for (target, results) in host.buffer("scan.found", &(0_u32, &[10.0_f32, 20.0][..])).dispatch(scan::stage(), [1; 3])
    {
        assert_eq!(
            (&results["scan.marks"], &results["scan.found"]),
            (&bytes(&23_u32), &bytes(&(4_u32, [10.0_f32, 20.0]))),
            "{target}"
        );
    }
}
