//! A fixed batch of generated programs gives the CPU's values on every driver, and valid output.

include!(concat!(env!("OUT_DIR"), "/quick.rs"));

#[test]
fn generated_programs_pass() {
    let (mut passed, mut failures) = (0, String::new());
    shades_random::check(PROGRAMS, drop, |position, outcome| match outcome {
        Ok(()) => passed += 1,
        Err(failure) => failures += &format!("seed {} failed: {failure}\n", PROGRAMS[position].0),
    });
    assert_eq!(passed, PROGRAMS.len(), "{failures}To shrink one, run `cargo run -p shades-random -- reduce SEED`.");
}
