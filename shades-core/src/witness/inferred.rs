//! Words the error for a function without a sibling, of a type whose arguments are inferred, as in `Grid::new(..)`.
//!
//! The lookup of a path tries the `&mut` of its type last. It finds a stand-in there, whose bound the type itself fails.

#[diagnostic::on_unimplemented(
    message = "this function cannot be called from a shader",
    label = "not a shader function",
    note = "if it is yours, put `#[shader]` on its `impl` or trait; if it is std's or glam's, it runs only on the CPU",
    note = "`#[shader]` cannot see one that a macro writes inside an `impl`; let the macro write the whole `impl`"
)]
pub trait ShaderFunctionOf<Undecided> {
    type Twin;
}

// With one impl, rustc would be sure of it, and suggest the `&mut`.
#[diagnostic::do_not_recommend]
impl<T> ShaderFunctionOf<u32> for &mut T {
    type Twin = ();
}

#[diagnostic::do_not_recommend]
impl<T> ShaderFunctionOf<i32> for &mut T {
    type Twin = ();
}
