//! The instructions that GLSL lacks in every version. Each is a function, defined once a stage has called it.

use super::Printer;
use crate::graph::Primitive;
use crate::ir::Ty;

/// One bit for each instruction and number of lanes.
pub(super) type Helpers = u8;

/// For each bit of [`Helpers`]. GLSL's own `min` and `max` may return either operand if one is NaN.
const DEFINITIONS: [&str; Helpers::BITS as usize] = [
    "\nfloat min_number(float a, float b) {\n    return a < b || (floatBitsToUint(b) & 0x7fffffffu) > 0x7f800000u ? a : b;\n}\n",
    "\nvec2 min_number(vec2 a, vec2 b) {\n    return mix(b, a, lessThan(a, b));\n}\n",
    "\nvec3 min_number(vec3 a, vec3 b) {\n    return mix(b, a, lessThan(a, b));\n}\n",
    "\nvec4 min_number(vec4 a, vec4 b) {\n    return mix(b, a, lessThan(a, b));\n}\n",
    "\nfloat max_number(float a, float b) {\n    return a > b || (floatBitsToUint(b) & 0x7fffffffu) > 0x7f800000u ? a : b;\n}\n",
    "\nvec2 max_number(vec2 a, vec2 b) {\n    return mix(b, a, greaterThan(a, b));\n}\n",
    "\nvec3 max_number(vec3 a, vec3 b) {\n    return mix(b, a, greaterThan(a, b));\n}\n",
    "\nvec4 max_number(vec4 a, vec4 b) {\n    return mix(b, a, greaterThan(a, b));\n}\n",
];

impl Printer<'_> {
    /// Notes a call of `op`, in case it needs a definition.
    #[inline(always)]
    pub(super) fn note_call(&mut self, op: Primitive, ty: Ty) {
        let first = Helpers::from(op == Primitive::MinNumber) | Helpers::from(op == Primitive::MaxNumber) << 4;
        self.helpers |= first << (ty.0 % 4);
    }

    /// Puts the definitions that have been called for at `position` in the text.
    pub(super) fn define_helpers(&mut self, position: usize) {
        while let Some(bit) = self.helpers.checked_ilog2() {
            self.out.insert(position, DEFINITIONS[bit as usize]);
            self.helpers ^= 1 << bit;
        }
    }
}
