//! The game's binary has none of the code that links and emits.

use std::path::Path;
use std::process::Command;

const EMITTER: [&str; 4] =
    ["shades_core::link::", "shades_core::passes::", "shades_core::glsl::", "shades_core::spirv::"];

fn symbols(binary: &Path) -> String {
    let listed = Command::new("nm").arg("--demangle").arg(binary).output().expect("`nm` is in Debian's binutils");
    String::from_utf8(listed.stdout).unwrap()
}

#[test]
fn the_game_holds_no_emitter() {
    // This test does emit, and so shows that the search finds an emitter where there is one.
    sky_shaders::emit(&mut Default::default()).unwrap();
    let (own, game) = (symbols(&std::env::current_exe().unwrap()), symbols(env!("CARGO_BIN_EXE_sky-game").as_ref()));
    assert!(game.contains("sky_game::main"));
    for part in EMITTER {
        assert!(own.contains(part), "{part}");
        assert_eq!(game.lines().find(|symbol| symbol.contains(part)), None);
    }
}
