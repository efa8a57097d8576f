//! Shader items that `macro_rules!` writes.

use shades_core::prelude::*;
use shades_tests::{In, Out, case};

/// The macro's `x` and label are not the caller's.
macro_rules! shifted {
    ($name:ident, |$x:ident| $label:lifetime: $body:expr) => {
        #[shader]
        fn $name($x: f32) -> f32 {
            let x = 10.0;
            $label: {
                'done: {
                    if $x < 0.0 {
                        break 'done;
                    }
                    let inner: f32 = $body;
                    break $label inner + x;
                }
                x - $x
            }
        }
    };
}
shifted!(shifted_square, |x| 'done: x * x);

/// An `expr` fragment keeps its own precedence.
macro_rules! tripled {
    ($visibility:vis $name:ident($parameter:pat_param, $ty:ty) = $value:expr) => {
        #[shader]
        $visibility fn $name($parameter: $ty) -> $ty {
            if matches!(($value * 2.0).x, 1.0..) { $value * 3.0 } else { -$value.yx() }
        }
    };
}
tripled!(pub(crate) tripled_sum(value, Vec2) = value + value.yx());

macro_rules! declare_trait {
    ($name:ident::$method:ident) => {
        #[shader]
        pub trait $name: Copy {
            fn $method(self) -> f32;

            fn twice(self) -> f32 {
                self.$method() * 2.0
            }
        }
    };
}
declare_trait!(Size::size);

macro_rules! sizes {
    ($($ty:ty => |$value:ident| $size:expr),*) => {$(
        #[shader]
        impl Size for $ty {
            fn size(self) -> f32 {
                let $value = self;
                $size
            }
        }
    )*};
}
sizes!(f32 => |value| value.abs(), Vec3 => |value| value.length(), Meters => |value| value.0.size());

macro_rules! unit {
    ($name:ident: $($operator:ident $method:ident $symbol:tt),*) => {
        #[shader]
        #[derive(Clone, Copy)]
        struct $name(f32);

        $(
            #[shader]
            impl core::ops::$operator for $name {
                type Output = Self;

                fn $method(self, other: Self) -> Self {
                    $name($crate::written_by_macros::halved(self.0 $symbol other.0))
                }
            }
        )*
    };
}
unit!(Meters: Add add +, Sub sub -);

#[shader]
fn halved(value: f32) -> f32 {
    value * 0.5
}

#[shader]
fn run(x: In) -> Out {
    let way = Meters(x.b.x) + Meters(x.b.y) - Meters(x.b.z);
    Out { f: vec4(shifted_square(x.a.x), tripled_sum(x.a.yz()).x, way.twice(), x.b.xyz().size()), u: x.u }
}

#[test]
fn items_from_macros() {
    case!(run).check();
}
