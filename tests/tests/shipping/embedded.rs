//! Output that goes through a file is the output that went in, and a running game takes only what it can use.

use crate::programs::*;
use shades_core::build::{BuildError, Embedded, Files, Output};
use shades_core::prelude::*;
use shades_core::{BytesError, Layout, Packing, Reflection, RenderOutput, ResourceKind, to_bytes};
use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, SystemTime};

fn write(folder: &Path, name: &str, output: impl Output) -> Result<(), BuildError> {
    let mut files = Files::default();
    files.add(name, output);
    files.write(folder)
}

/// As `include_shaders!` would declare it, under the name `only`.
fn embed<O: Output>(output: O) -> Embedded<O> {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), "only", output).unwrap();
    Embedded::new("only", fs::read(folder.path().join("only.shades")).unwrap().leak())
}

pub fn reloaded<O: Output>(output: O) -> O {
    embed(output).load()
}

/// All that `Debug` shows, but for what only the linker reads in a type: its id, its impls and its fields' attributes.
fn facts(output: &impl std::fmt::Debug) -> Vec<String> {
    let (text, mut kept, mut hidden_below) = (format!("{output:#?}"), Vec::new(), usize::MAX);
    for line in text.lines() {
        let (words, depth) = (line.trim_start(), line.len() - line.trim_start().len());
        if depth <= hidden_below {
            let is_hidden = ["id: TypeId", "id: Some", "impls:", "placement:"].iter().any(|it| words.starts_with(it));
            hidden_below = if is_hidden { depth } else { usize::MAX };
            kept.extend((!is_hidden).then(|| line.to_owned()));
        }
    }
    kept
}

fn assert_survives<O: Output + Clone + std::fmt::Debug>(output: O) {
    assert_eq!(facts(&reloaded(output.clone())), facts(&output));
}

#[test]
fn code_and_reflection_survive() {
    for version in [Glsl::Core430, Glsl::Es320, Glsl::Vulkan450] {
        for program in [tiles(), five_stages(), dots()] {
            assert_survives(program.glsl(Options::new(version).debug_info()).unwrap());
            assert_survives(program.spirv(Spirv::Vulkan1_2).unwrap());
        }
        assert_survives(exchanges().glsl(version).unwrap());
    }
    assert_survives(exchanges().spirv(Spirv::Vulkan1_0).unwrap());
}

fn layout(reflection: &Reflection, name: &str) -> Layout {
    match reflection.resource(name).unwrap().kind {
        ResourceKind::Uniform(layout) | ResourceKind::Storage { layout, .. } => layout,
        kind => panic!("{name} is {kind:?}"),
    }
}

#[test]
fn embedded_layouts_take_the_games_types_and_refuse_others() {
    #[shader]
    mod other {
        pub enum Finish {
            Gloss { power: f32 },
            Matte,
        }
    }

    let reflection = reloaded(tiles().spirv(Spirv::Vulkan1_1).unwrap()).reflection;
    let (lamp, bytes) = (layout(&reflection, "lamp"), to_bytes(&LAMPS[1], Packing::Std140));
    assert_eq!((lamp.to_bytes(&LAMPS[1]), lamp.read(&bytes)), (Ok(bytes.clone()), Ok(LAMPS[1])));
    assert!(matches!(lamp.to_bytes(&Affine3::IDENTITY), Err(BytesError::WrongType { .. })));
    for finish in [other::Finish::Matte, other::Finish::Gloss { power: 1.0 }] {
        assert!(matches!(lamp.member("finish").unwrap().to_bytes(&finish), Err(BytesError::WrongType { .. })));
    }
    assert_eq!(reflection.spec_constants[0].entries(&true), Ok(vec![(0, 1)]));

    let list = List { scale: 2.0, items: &Vec4::AXES[..] };
    let reflection = reloaded(exchanges().spirv(Spirv::Vulkan1_1).unwrap()).reflection;
    assert_eq!(layout(&reflection, "list").to_bytes(&list), Ok(to_bytes(&list, Packing::Std430)));
}

#[test]
fn each_stage_is_a_file_that_other_tools_take() {
    let (folder, program) = (tempfile::tempdir().unwrap(), five_stages());
    let (glsl, spirv) = (program.glsl(Glsl::Core450).unwrap(), program.spirv(Spirv::Vulkan1_1).unwrap());
    write(folder.path(), "land", glsl.clone()).unwrap();
    write(folder.path(), "land", spirv.clone()).unwrap();
    let extensions = ["vert", "tesc", "tese", "geom", "frag"];
    for (extension, ((_, text), (_, words))) in extensions.iter().zip(glsl.stages().zip(spirv.stages())) {
        assert_eq!(&fs::read_to_string(folder.path().join(format!("land.{extension}"))).unwrap(), text);
        let bytes = fs::read(folder.path().join(format!("land.{extension}.spv"))).unwrap();
        assert_eq!(bytes, to_bytes(&words[..], Packing::Std430));
    }
}

#[test]
fn a_name_must_be_unique_and_fit_for_a_file_and_an_item() {
    let (folder, output) = (tempfile::tempdir().unwrap(), dots().glsl(Glsl::Es300).unwrap());
    for name in ["", "../sky", "Sky", "2d", "sky.gl", "_", "é"] {
        assert!(matches!(write(folder.path(), name, output.clone()), Err(BuildError::InvalidName(_))), "{name}");
    }
    let mut files = Files::default();
    ["sky", "sea", "sky"].into_iter().for_each(|name| files.add(name, output.clone()));
    assert!(matches!(files.write(folder.path()), Err(BuildError::DuplicateName(name)) if name == "sky"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

/// Sets the time of `only.shades` to one that no file has had. These writes come faster than a file system's clock ticks.
fn touch(folder: &Path) {
    static SECONDS: AtomicU64 = AtomicU64::new(1);
    set_time(folder, SystemTime::now() + Duration::from_secs(SECONDS.fetch_add(2, Ordering::Relaxed)));
}

fn set_time(folder: &Path, time: SystemTime) {
    fs::File::options().write(true).open(folder.join("only.shades")).unwrap().set_modified(time).unwrap();
}

fn save(folder: &Path, output: impl Output) {
    write(folder, "only", output).unwrap();
    touch(folder);
}

fn fogged(is_fogged: bool) -> RenderOutput<String> {
    tiles().glsl(Options::new(Glsl::Es300).specialize("is_fogged", is_fogged)).unwrap()
}

#[test]
fn live_gives_each_new_output_once_and_nothing_stale() {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, embedded) = (temporary.path(), embed(fogged(false)));
    assert!(embedded.live(folder.join("absent")).poll().unwrap().is_none());

    save(folder, fogged(true));
    set_time(folder, SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30));
    let mut live = embedded.live(folder);
    assert!(live.poll().unwrap().is_none(), "the file is older than the game");

    // The first takes a buffer that was dead code when the game was built.
    for is_fogged in [true, false] {
        save(folder, fogged(is_fogged));
        assert_eq!(live.poll().unwrap().unwrap().fragment, fogged(is_fogged).fragment);
        assert!(live.poll().unwrap().is_none());
        touch(folder);
        assert!(live.poll().unwrap().is_none(), "the output is the same");
    }
    save(folder, fogged(true));
    assert!(embedded.live(folder).poll().unwrap().is_some(), "it was saved between the game's build and its start");
}

#[test]
fn live_refuses_a_damaged_file_once_and_recovers() {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, path) = (temporary.path(), temporary.path().join("only.shades"));
    let mut live = embed(fogged(false)).live(folder);
    save(folder, tiles().spirv(Spirv::Vulkan1_1).unwrap());
    assert!(matches!(live.poll(), Err(BuildError::Unreadable(_))));

    save(folder, fogged(true));
    let whole = fs::read(&path).unwrap();
    for at in (0..whole.len()).step_by(37) {
        let mut changed = whole.clone();
        changed[at] ^= 4;
        for damaged in [&changed, &whole[..at]] {
            fs::write(&path, damaged).unwrap();
            touch(folder);
            assert!(matches!(live.poll(), Err(BuildError::Unreadable(_))));
            assert!(live.poll().unwrap().is_none());
        }
    }
    save(folder, fogged(true));
    assert!(live.poll().unwrap().is_some());
}

#[test]
fn live_refuses_what_the_game_was_not_built_to_give() {
    macro_rules! program {
        ($at:ty, $tint:ident: $tint_type:ty, $gain:ty) => {{
            #[shader(vertex)]
            fn place(at: $at) -> Vec4 {
                Vec4::splat(at.x)
            }
            #[shader(fragment)]
            fn fill(#[uniform] $tint: &$tint_type, #[uniform] gain: $gain) -> Vec4 {
                Vec4::splat($tint.x * gain.x)
            }
            RenderProgram::new(place::stage(), fill::stage()).spirv(Spirv::Vulkan1_1).unwrap()
        }};
    }
    let (folder, embedded) = (tempfile::tempdir().unwrap(), embed(program!(Vec2, tint: Vec4, Vec2)));
    let (mut live, mut lenient) = (embedded.live(folder.path()), embedded.live(folder.path()).any_interface());
    for (changed, output) in [
        ("at", program!(Vec3, tint: Vec4, Vec2)),
        ("hue", program!(Vec2, hue: Vec4, Vec2)),
        ("tint", program!(Vec2, tint: Vec3, Vec2)),
        ("gain", program!(Vec2, tint: Vec4, Vec4)),
    ] {
        save(folder.path(), output);
        assert!(matches!(live.poll(), Err(BuildError::InterfaceChanged(name)) if name == changed), "{changed}");
        assert!(lenient.poll().unwrap().is_some());
    }
}
