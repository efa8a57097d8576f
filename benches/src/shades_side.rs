//! The timed path through shades: from `stage()` to finished code and reflection.

use std::hint::black_box;

use shades_core::prelude::*;

use crate::Result;
use crate::shaders::{generated, pbr, sprite};
use crate::workload::{Code, Output};

pub fn emitter(shader: &str) -> Result<fn(Output) -> Result<Code>> {
    // A macro, because a stage's type carries its interface.
    macro_rules! emit {
        ($stage:expr) => {
            Ok(|output| {
                Ok(match output {
                    Output::Spirv => Code::Spirv(black_box($stage.spirv(Spirv::Vulkan1_1)?).code),
                    Output::Glsl => Code::Glsl(black_box($stage.glsl(Glsl::Core450)?).code),
                })
            })
        };
    }
    match shader {
        "sprite" => emit!(sprite::fs::stage()),
        "pbr" => emit!(pbr::fs::stage()),
        "generated" => emit!(generated::fs::stage()),
        #[cfg(feature = "full")]
        "small" => emit!(crate::shaders::small::fs::stage()),
        #[cfg(feature = "full")]
        "large" => emit!(crate::shaders::large::fs::stage()),
        _ => Err(format!("there is no shader `{shader}`").into()),
    }
}
