//! Names that are fine in Rust, and that GLSL reserves or that shades might make up itself.

/// For variables and fields. There are few, so that they often shadow each other.
pub const VALUES: &[&str] = &[
    "a",
    "b",
    "c",
    "x",
    "y",
    "n",
    "i",
    "a_1",
    "a1",
    "x_",
    "_x",
    "a__b",
    "index",
    "result",
    "value",
    "item",
    "tag",
    "out",
    "float",
    "uint",
    "vec3",
    "sample",
    "length",
    "min",
    "abs",
    "gl_Position",
    "gl_x",
    "r#in",
    "r#struct",
    "größe",
    "main",
    "output",
    "flat",
    "buffer",
    "switch",
    "default",
    "inputs",
    "point",
];

/// For functions and methods. None is also a variable's name, or a method of a type that is not ours.
pub const FUNCTIONS: &[&str] = &[
    "mix",
    "texture",
    "sign",
    "inout",
    "uniform",
    "shared",
    "precise",
    "gl_step",
    "do__it",
    "r#while",
    "naïve",
    "helper",
    "helper_1",
    "barrier",
    "noise1",
    "int",
    "void",
    "lowp",
    "signed_div",
    "to_uint",
    "half",
    "cast",
    "floatBitsToUint",
    "layout",
    "patch",
];

pub const TYPES: &[&str] =
    &["Shape", "State", "Tuple", "Array", "GL_ES", "Point", "Größe", "Out_", "A__B", "Option_u32", "S"];

pub const VARIANTS: &[&str] = &["First", "Some", "Shape", "None", "Tag"];

pub const CONSTANTS: &[&str] = &["TABLE", "GL_FRAGMENT_PRECISION_HIGH", "VULKAN", "K__1", "__LINE__"];

/// The trace, which nothing shadows.
pub const TRACE: &str = "t";

/// A value of the type parameter, which nothing shadows or changes, and which serves as its literal.
pub const ORIGIN: &str = "origin";
