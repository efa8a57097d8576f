//! Awkward data, handled in awkward ways, through all five stages.

use super::assert_draws;
use crate::screen::{corner, one_triangle};
use shades_core::Feature;
use shades_core::prelude::*;
use shades_drivers::{Draw, Topology};

shades! {
    #[derive(Clone, Copy)]
    enum Paint {
        Grey(f32),
        Indexed { page: i32, lit: bool },
    }

    #[derive(Clone, Copy)]
    struct Cargo {
        #[builtin(position)]
        position: Vec4,
        turn: Mat2,
        nothing: [(); 2],
        grid: [[u32; 2]; 2],
        paint: Paint,
    }

    struct Levels(#[builtin(tess_level_outer)] [f32; 4], #[builtin(tess_level_inner)] [f32; 2]);

    /// A stream can be kept in a struct, like any other `&mut`.
    struct Loader<'a> {
        out: &'a mut TriangleStrip<Cargo, 3>,
        page: i32,
    }

    impl Loader<'_> {
        fn load(&mut self, cargo: Cargo) {
            self.out.emit(Cargo { paint: Paint::Indexed { page: self.page, lit: true }, ..cargo });
        }
    }

    #[shader(vertex)]
    fn pack(#[builtin(vertex_index)] index: u32) -> Cargo {
        let paint = if index == 1 { Paint::Grey(-3.0) } else { Paint::Indexed { page: 20, lit: index == 2 } };
        let turn = Mat2::from_cols(vec2(1.0, 2.0), vec2(3.0, 4.0));
        Cargo { position: corner(index), turn, nothing: [(); 2], grid: [[1, 2], [3, 4]], paint }
    }

    #[shader(tess_control(3))]
    fn stow(mut all: [Cargo; 3], #[builtin(invocation_index)] index: u32) -> (Cargo, (Mat2, Levels, Option<bool>)) {
        all.iter_mut().for_each(|cargo| cargo.grid[1][0] += 10);
        (all[index as usize], (all[2].turn.transpose(), Levels([1.0; 4], [1.0; 2]), Some(true)))
    }

    #[shader(tess_evaluation(triangles))]
    fn turn(all: [Cargo; 3], (turn, _, flag): (Mat2, Levels, Option<bool>), #[builtin(tess_coord)] at: Vec3) -> Cargo {
        let own = &all[at.max_position()];
        Cargo { turn: if flag == Some(true) { turn } else { own.turn }, ..*own }
    }

    #[shader(geometry)]
    fn unload(all: [Cargo; 3], out: &mut TriangleStrip<Cargo, 3>) {
        let (mut page, mut index) = (0, 0);
        // One past the end, which only a guard keeps from being read.
        while let Some(cargo) = all.get(index) {
            page += match cargo.paint {
                Paint::Grey(grey) => grey as i32,
                Paint::Indexed { page, lit } => page * lit as i32 + all[index].grid[lit as usize][0] as i32,
            };
            index += 1;
        }
        let mut loader = Loader { out, page };
        for cargo in all {
            loader.load(cargo);
        }
    }

    #[shader(fragment)]
    fn inspect(cargo: Cargo) -> Vec4 {
        let Paint::Indexed { page, lit: true } = cargo.paint else { return Vec4::ZERO };
        cargo.turn.x_axis.extend(cargo.grid[1][cargo.position.x as usize % 2] as f32).extend(page as f32)
    }
}

fn unloaded(all: [Cargo; 3], position: Vec4) -> Vec4 {
    let mut out = TriangleStrip::new();
    unload(all, &mut out);
    inspect(Cargo { position, ..out.strips()[0][0] })
}

#[test]
fn a_geometry_stage_gets_what_the_cpu_gets() {
    let program = RenderProgram::new(pack::stage().geometry(unload::stage()), inspect::stage());
    assert_draws(
        &[Feature::Geometry],
        program,
        |_| one_triangle(),
        |pixel| unloaded([0, 1, 2].map(pack), pixel.position),
    );
}

#[test]
fn five_stages_get_what_the_cpu_gets() {
    let stowed = |index| stow([0, 1, 2].map(pack), index);
    let turned = Vec3::AXES.map(|at| turn([0, 1, 2].map(|index| stowed(index).0), stowed(0).1, at));
    let stages = pack::stage().tessellate(stow::stage(), turn::stage()).geometry(unload::stage());
    let job = |_: &_| Draw { topology: Topology::Patches(3), ..one_triangle() };
    assert_draws(&[Feature::Tessellation], RenderProgram::new(stages, inspect::stage()), job, |pixel| {
        unloaded(turned, pixel.position)
    });
}

#[test]
fn a_control_point_is_read_without_a_copy_of_the_whole_patch() {
    #[shader(tess_control(32))]
    fn pass(all: [Cargo; 32], #[builtin(invocation_index)] index: u32) -> (Cargo, Levels) {
        (all[index as usize], Levels([1.0; 4], [1.0; 2]))
    }

    #[shader(tess_evaluation(quads))]
    fn last(all: [Cargo; 32]) -> Cargo {
        all[31]
    }

    let program = RenderProgram::new(pack::stage().tessellate(pass::stage(), last::stage()), inspect::stage());
    let text = program.glsl(Glsl::Core450).unwrap().tess_control.unwrap();
    assert!(!text.contains("[31]") && !text.contains("min("), "{text}");
    shades_tests::validate_render_where(&[Feature::Tessellation], program);
}
