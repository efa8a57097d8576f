//! On `wasm32-unknown-unknown`, shades emits what it does on the host, needs no thread, and draws with WebGL.
//! `./run` runs this in a browser.

#![recursion_limit = "512"]

mod shaders;
#[cfg(target_family = "wasm")]
mod webgl;
mod on_host {
    shades_core::include_shaders!();
}

use shades_core::ErrorKind;
use shades_core::prelude::*;

shades! {
    trait Step {
        fn apply(x: u32) -> u32;
    }

    impl Step for () {
        fn apply(x: u32) -> u32 {
            x
        }
    }

    struct Call<S>(S);

    impl<S: Step> Step for Call<S> {
        fn apply(x: u32) -> u32 {
            (S::apply(x) ^ 2).wrapping_add(x)
        }
    }
}

type Five<S> = Call<Call<Call<Call<Call<S>>>>>;
type TwentyFive<S> = Five<Five<Five<Five<Five<S>>>>>;

/// Too deep for the caller's stack.
#[shader(compute(1))]
fn deep(#[storage] value: &mut u32) {
    *value = <TwentyFive<TwentyFive<TwentyFive<TwentyFive<TwentyFive<()>>>>>>::apply(*value);
}

fn main() {
    #[cfg(target_family = "wasm")]
    webgl::throw_panics();

    let (text, words) = (shaders::program().glsl(Glsl::Es300), shaders::program().spirv(Spirv::Vulkan1_1));
    assert!(text.unwrap().stages().eq(on_host::TEXT.load().stages()));
    assert!(words.unwrap().stages().eq(on_host::WORDS.load().stages()));
    assert!(on_host::TEXT.live("absent").poll().unwrap().is_none());

    let error = deep::stage().spirv(Spirv::Vulkan1_1).err();
    let is_refused = error.is_some_and(|error| matches!(error.kind, ErrorKind::Limit { limit: 320, .. }));
    assert_eq!(is_refused, cfg!(target_family = "wasm"));

    #[cfg(target_family = "wasm")]
    webgl::check();
}
