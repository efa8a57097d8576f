//! Private entry points. Nothing but `stage()` uses them, and only the GPU reads some of their fields.

use gpu::prelude::*;

/// Fills the screen with a gradient.
#[must_use]
pub fn backdrop() -> RenderProgram {
    RenderProgram::new(shaders::corner::stage(), shaders::gradient::stage())
}

#[shader]
mod shaders {
    use crate::color::{mix, Rgb};
    use gpu::prelude::*;

    pub(super) struct Sky {
        padding: f32,
        top: Rgb,
    }

    pub(super) struct Varyings {
        #[builtin(position)]
        clip: Vec4,
        height: f32,
    }

    #[shader(vertex)]
    pub(super) fn corner(position: Vec2) -> Varyings {
        Varyings { clip: position.extend(0.0).extend(1.0), height: position.y }
    }

    #[shader(fragment)]
    pub(super) fn gradient(Varyings { height, .. }: Varyings, #[uniform] sky: &Sky) -> Vec4 {
        mix(Rgb::default(), sky.top, height).0.extend(1.0)
    }
}
