//! Each file in `ui/` makes one mistake, and the `.stderr` beside it is what rustc says.
//!
//! After a change to the messages, run with `TRYBUILD=overwrite` and read the difference.
//! They are stored from a toolchain without `rust-src`. With it, rustc quotes std in a few of them.

use std::fs;
use std::path::{Path, PathBuf};

#[test]
fn mistakes_give_the_stored_errors() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}

#[test]
fn nine_in_ten_mistakes_give_one_error() {
    let stored = stored_errors();
    let noisy: Vec<_> = stored.iter().filter(|(_, text)| headlines(text).count() != 1).map(|(case, _)| case).collect();
    println!("{} cases, of which {} give more than one error: {noisy:#?}", stored.len(), noisy.len());
    assert!(stored.len() >= 60);
    assert!(noisy.len() * 10 <= stored.len());
}

#[test]
fn first_errors_point_into_the_case_and_name_nothing_hidden() {
    for (case, text) in stored_errors() {
        let headline = headlines(&text).next().unwrap();
        assert!(!headline.contains("__"), "{case:?} starts with {headline}");
        let place = text.lines().find_map(|line| line.trim_start().strip_prefix("--> ")).unwrap();
        assert!(place.starts_with(case.to_str().unwrap()), "{case:?} starts at {place}");
    }
}

#[test]
fn type_mistakes_give_only_rustcs_own_errors() {
    for (case, text) in stored_errors().iter().filter(|(case, _)| case.starts_with("tests/ui/types")) {
        assert!(headlines(text).all(|line| line.starts_with("error[E") && !line.contains("shader")), "{case:?}");
    }
}

/// Each case's path, and its stored errors.
fn stored_errors() -> Vec<(PathBuf, String)> {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect::<Vec<_>>();
    let files = entries(Path::new("tests/ui")).into_iter().flat_map(|topic| entries(&topic));
    let cases = files.filter(|file| file.extension().is_some_and(|extension| extension == "rs"));
    cases.map(|case| (case.clone(), fs::read_to_string(case.with_extension("stderr")).unwrap())).collect()
}

fn headlines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter(|line| line.starts_with("error"))
}
