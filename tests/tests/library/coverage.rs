//! Keeps the table complete.

use std::fs;
use std::path::Path;

fn sources(directory: &str) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(directory)).unwrap();
    entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap())
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character: char| !character.is_alphanumeric() && character != '_').filter(|word| !word.is_empty())
}

/// Whether `part` of the table calls `name`, on one of `owners` if there are any.
fn covers(part: &str, owners: &[&str], name: &str) -> bool {
    let calls = [format!("{name}("), format!("{name}::<")];
    let is_call = |(at, _)| !part[..at].ends_with(|before: char| before.is_alphanumeric() || before == '_');
    calls.iter().any(|call| part.match_indices(call).any(is_call))
        && (owners.is_empty() || words(part).any(|word| owners.contains(&word)))
}

#[test]
fn every_function_of_the_library_has_a_row() {
    let table: String = sources("tests/library").filter(|source| source.contains("\ntable! {")).collect();
    let parts: Vec<_> = table.split("\ntable! {").collect();
    let (mut count, mut missing) = (0, Vec::new());
    for source in sources("../shades-core/src/library/numeric") {
        for module in source.split("\n#[library").skip(1) {
            let owners: Vec<_> = words(module.split_once(']').unwrap().0).collect();
            for name in module.split("pub fn ").skip(1).filter_map(|function| words(function).next()) {
                count += 1;
                if !parts.iter().any(|part| covers(part, &owners, name)) {
                    missing.push(format!("{name} of {owners:?}"));
                }
            }
        }
    }
    assert!(count > 400, "only {count} functions were found");
    assert!(missing.is_empty(), "the table has no row for {missing:#?}");
}
