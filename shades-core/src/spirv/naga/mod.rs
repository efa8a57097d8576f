//! Respells finished SPIR-V in the part of it that naga reads with the same meaning, and can write in every language.
//!
//! naga's reader refuses some valid SPIR-V, and quietly changes the meaning of more. Mending that here, on the words,
//! costs nothing when the output goes straight to a driver.

mod arrays;
mod code;
mod constants;
mod instructions;
mod interface;
mod inverse;
mod layout;

use crate::ir::Module;
use code::Code;

/// `words` are those of the module's stage at `position`.
#[cold]
pub(crate) fn respell(words: &[u32], module: &Module, position: usize) -> Vec<u32> {
    let mut code = Code::parse(words);
    interface::decorate(&mut code, module, &module.stages[position]);
    interface::split_arrays(&mut code, module);
    arrays::show_element_types(&mut code);
    layout::make_natural(&mut code);
    instructions::replace(&mut code, module.memory.reader);
    constants::keep_finite(&mut code);
    constants::defer_arithmetic(&mut code);
    code.words()
}
