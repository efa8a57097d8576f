//! `From` between a tuple and an array of the same elements.

use crate::graph::Fact;
use crate::witness::for_tuples;

pub trait Regrouped {
    const FROM_ARRAY: Fact;
    const TO_ARRAY: Fact;
}

macro_rules! regrouped {
    () => {};
    ($($position:tt $name:ident)*) => {
        const _: () = {
            #[shades_macros::library]
            mod regroup {
                fn from_array(array: _) -> _ {
                    ($(array[$position],)*)
                }

                fn to_array(tuple: _) -> _ {
                    [$(tuple.$position),*]
                }
            }

            impl<$($name),*> Regrouped for ($($name,)*) {
                const FROM_ARRAY: Fact = regroup::from_array;
                const TO_ARRAY: Fact = regroup::to_array;
            }
        };
    };
}
for_tuples!(regrouped);
