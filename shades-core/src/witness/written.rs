//! A value that is handed to the linker at emit time.

use super::Value;
use crate::graph::{ReadConstant, Type};

/// A value's type, and its scalars in the order of [`ReadConstant::read`].
#[derive(Clone, Debug)]
pub(crate) struct Written {
    pub ty: &'static Type,
    scalars: Vec<u64>,
}

impl Written {
    pub fn of<T: Value>(value: &T) -> Self {
        let mut scalars = Vec::new();
        value.write_parts(&mut scalars);
        Self { ty: T::SHADER_TYPE, scalars }
    }
}

impl ReadConstant for Written {
    fn read(&self, scalars: &mut Vec<u64>) -> &'static Type {
        scalars.extend(&self.scalars);
        self.ty
    }
}
