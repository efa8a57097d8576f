//! Runs the samples in the manual. Those on the page about shipping need a build script, so its example runs them.

macro_rules! pages {
    ($($(#[$condition:meta])* $name:ident: $path:literal,)*) => {
        $($(#[$condition])* #[cfg(doctest)] #[doc = include_str!(concat!("../../", $path))] struct $name;)*

        #[test]
        fn no_page_with_a_sample_is_left_out() {
            let listed = [$($path,)* "docs/shipping.md"];
            for page in std::fs::read_dir("../docs").unwrap().map(|entry| entry.unwrap().path()) {
                let has_sample = page.is_file() && std::fs::read_to_string(&page).unwrap().contains("```rust");
                assert!(!has_sample || listed.iter().any(|path| page.ends_with(path)), "{page:?}");
            }
        }
    };
}

pages! {
    Readme: "README.md",
    Bindings: "docs/bindings.md",
    Buffers: "docs/buffers.md",
    CheatSheet: "docs/cheat-sheet.md",
    Debugging: "docs/debugging.md",
    #[cfg(feature = "wgpu")]
    Integration: "docs/integration.md",
    Iterators: "docs/iterators.md",
    OpenGl: "docs/opengl.md",
    Resources: "docs/resources.md",
    Rewriting: "docs/rewriting.md",
    Specialisation: "docs/specialisation.md",
    Stages: "docs/stages.md",
    Targets: "docs/targets.md",
}
