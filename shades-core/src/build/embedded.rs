//! Output inside the game's binary.

use super::Live;
use super::files::whole_path;
use super::output::{self, Output};
use core::fmt;
use core::marker::PhantomData;
use std::path::Path;

/// Declares a `pub static` [`Embedded`](crate::build::Embedded) for each output of this crate's
/// [build script](crate::build::script), with its name in capitals. Those that are not used stay out of the binary.
#[macro_export]
macro_rules! include_shaders {
    () => {
        #[allow(unused_imports)]
        use $crate as __shades;
        ::core::include!(::core::concat!(::core::env!("OUT_DIR"), "/shades/index.in"));
    };
}

/// One program's code and reflection, as the build script emitted them.
pub struct Embedded<O> {
    name: &'static str,
    file: &'static [u8],
    output: PhantomData<fn() -> O>,
}

impl<O: Output> Embedded<O> {
    #[doc(hidden)]
    pub const fn new(name: &'static str, file: &'static [u8]) -> Self {
        Self { name, file, output: PhantomData }
    }

    /// What `glsl` or `spirv` gave in the build script.
    ///
    /// # Panics
    ///
    /// If the build script and this crate depend on different versions of shades.
    pub fn load(&self) -> O {
        output::decode(self.file).expect("the build script and the crate must use the same version of shades-core")
    }

    /// Follows what the [watch command](super::command) writes to `folder` for this program.
    pub fn live(&self, folder: impl AsRef<Path>) -> Live<O> {
        Live::new(whole_path(folder.as_ref(), self.name), self.file, self.load())
    }
}

impl<O> fmt::Debug for Embedded<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Embedded").field(&self.name).finish()
    }
}
