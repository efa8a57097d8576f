//! The oldest GLSL that a program can be emitted as.

use super::{ComputeProgram, RenderProgram, to_glsl};
use crate::error::Error;
use crate::graph::Entry;
use crate::options::GlslOptions;
use crate::target::{Glsl, Requirements};

/// What is emulated differs between versions, and can itself need a feature, so each version is tried.
fn least(entries: &[&'static Entry], candidates: &[GlslOptions]) -> Result<(Glsl, Requirements), Error> {
    let attempt = |options: &GlslOptions| {
        let reflection = to_glsl(entries, options, None, &mut [])?;
        Ok((options.version, reflection.requirements))
    };
    candidates[1..].iter().fold(attempt(&candidates[0]), |least, next| least.or_else(|_| attempt(next)))
}

macro_rules! least_glsl {
    ($($program:ty),*) => {$(
        impl $program {
            /// The first of `versions` that can run the program, and the features and extensions that it then uses.
            ///
            /// Give it [`Glsl::DESKTOP`] or [`Glsl::ES`], or options made from those. If none can, the error is the last one's.
            pub fn least_glsl<const N: usize>(
                &self,
                versions: [impl Into<GlslOptions>; N],
            ) -> Result<(Glsl, Requirements), Error> {
                const { assert!(N > 0, "give at least one version") };
                least(self.0.entries(), &versions.map(Into::into))
            }
        }
    )*};
}

least_glsl!(RenderProgram, ComputeProgram);
