//! The descriptions of the types in buffers: as much as the host needs to lay a value out and to check its type.

use super::{Input, Wire, choices, records, through};
use crate::graph::{
    Dimension, Enum, Field, Format, Impls, LOADED, Placement, SampleType, Scalar, Struct, Type, Variant,
};
use core::any::TypeId;

records! {
    Struct { name fields offsets } + { id: LOADED, impls: Impls::NONE }
    Enum { id name variants fields } + { impls: Impls::NONE }
    Variant { name discriminant fields }
    Field { name ty } + { placement: &Placement::NONE }
}

choices! {
    Scalar { 0 F32, 1 I32, 2 U32, 3 Bool }
    SampleType { 0 Float, 1 Sint, 2 Uint, 3 Depth }
    Dimension { 0 D2, 1 D2Array, 2 D2Multisampled, 3 D3, 4 Cube, 5 CubeArray }
}

through! {
    // An id means nothing to another build.
    TypeId as u8: |_own| 0, |_| Some(LOADED);
    Format as usize: |own| *own as usize, |position| Format::ALL.get(position).copied();
}

choices! {
    Type {
        0 Scalar { 0: scalar },
        1 Vector { 0: scalar, 1: lanes },
        2 Matrix { 0: columns },
        3 Array { 0: element, 1: len },
        4 Slice { 0: element },
        5 Tuple { 0: fields },
        6 Struct { 0: record },
        7 Enum { 0: choice },
        8 Atomic { 0: scalar }
    } ! "a buffer holds only plain data and atomics"
}
