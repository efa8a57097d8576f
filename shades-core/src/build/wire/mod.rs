//! The reflection as bytes. A number takes seven bits to the byte, and all else is made of numbers.

mod reflection;
mod types;

use crate::interface::Reflection;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// What is left to read. Names point into it.
type Input = &'static [u8];

pub(super) trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(input: &mut Input) -> Option<Self>;
}

/// A reflection's names and types are `'static`, so they are leaked: once for each distinct one, however often it is read.
pub(super) fn reflection(bytes: &[u8]) -> Option<Reflection> {
    static KNOWN: Mutex<BTreeMap<Input, Reflection>> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if !known.contains_key(bytes) {
        let kept: Input = bytes.to_vec().leak();
        let mut rest = kept;
        known.insert(kept, Reflection::take(&mut rest).filter(|_| rest.is_empty())?);
    }
    known.get(bytes).cloned()
}

pub(super) fn put_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    bytes.len().put(out);
    out.extend(bytes);
}

pub(super) fn take_bytes<'a>(input: &mut &'a [u8]) -> Option<&'a [u8]> {
    let len = take_number(input)?.try_into().ok()?;
    input.split_off(..len)
}

fn put_number(mut number: u64, out: &mut Vec<u8>) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

fn take_number(input: &mut &[u8]) -> Option<u64> {
    let bytes = input.split_off(..=input.iter().position(|&byte| byte < 0x80)?)?;
    Some(bytes.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7f)))
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

/// For a type that is written as a simpler one.
macro_rules! through {
    ($($ty:ty as $plain:ty: |$own:ident| $to:expr, |$read:pat_param| $from:expr;)*) => {$(
        impl Wire for $ty {
            fn put(&self, out: &mut Vec<u8>) {
                let $own = self;
                <$plain>::put(&$to, out);
            }

            fn take(input: &mut Input) -> Option<Self> {
                let $read = <$plain>::take(input)?;
                $from
            }
        }
    )*};
}

/// For structs. Every field must be named, so that a new one is not forgotten; those after `+` are not written.
macro_rules! records {
    ($($ty:ident { $($field:tt)* } $(+ { $($other:ident: $value:expr),* })?)*) => {$(
        impl Wire for $ty {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }

            fn take(input: &mut Input) -> Option<Self> {
                Some(Self { $($field: Wire::take(input)?,)* $($($other: $value),*)? })
            }
        }
    )*};
}

/// For enums. Each variant has its number, and each of its fields a name to go by. After `!` is why others cannot occur.
macro_rules! choices {
    ($($ty:ident { $($tag:literal $variant:ident $({ $($field:tt: $name:ident),* })?),* } $(! $why:literal)?)*) => {$(
        impl Wire for $ty {
            fn put(&self, out: &mut Vec<u8>) {
                match self {
                    $(Self::$variant { $($($field: $name),*)? } => {
                        out.push($tag);
                        $($($name.put(out);)*)?
                    })*
                    $(_ => unreachable!($why),)?
                }
            }

            fn take(input: &mut Input) -> Option<Self> {
                match u8::take(input)? {
                    $($tag => Some(Self::$variant { $($($field: Wire::take(input)?),*)? }),)*
                    _ => None,
                }
            }
        }
    )*};
}
use {choices, records, through};

impl Wire for u64 {
    fn put(&self, out: &mut Vec<u8>) {
        put_number(*self, out);
    }

    fn take(input: &mut Input) -> Option<Self> {
        take_number(input)
    }
}

impl Wire for &'static str {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_bytes(), out);
    }

    fn take(input: &mut Input) -> Option<Self> {
        str::from_utf8(take_bytes(input)?).ok()
    }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        put_bytes(self.as_bytes(), out);
    }

    fn take(input: &mut Input) -> Option<Self> {
        <&str>::take(input).map(Self::from)
    }
}

through! {
    u8 as u64: |own| (*own).into(), |number| number.try_into().ok();
    u32 as u64: |own| (*own).into(), |number| number.try_into().ok();
    usize as u64: |own| *own as u64, |number| number.try_into().ok();
    i64 as u64: |own| own.cast_unsigned(), |number| Some(number.cast_signed());
    bool as u64: |own| (*own).into(), |number| Some(number != 0);
    [u32; 3] as Vec<u32>: |own| own.to_vec(), |all| all.try_into().ok();
    core::ops::Range<usize> as (usize, usize): |own| (own.start, own.end), |(start, end)| Some(start..end);
    Cow<'static, str> as String: |own| own.to_string(), |text| Some(text.into());
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(input: &mut Input) -> Option<Self> {
        Some((A::take(input)?, B::take(input)?))
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        put_all(self.as_slice(), out);
    }

    fn take(input: &mut Input) -> Option<Self> {
        Some(Vec::take(input)?.pop())
    }
}

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        put_all(self, out);
    }

    fn take(input: &mut Input) -> Option<Self> {
        (0..usize::take(input)?).map(|_| T::take(input)).collect()
    }
}

impl<T: Wire> Wire for &'static [T] {
    fn put(&self, out: &mut Vec<u8>) {
        put_all(self, out);
    }

    fn take(input: &mut Input) -> Option<Self> {
        Some(Vec::take(input)?.leak())
    }
}

impl<T: Wire> Wire for &'static T {
    fn put(&self, out: &mut Vec<u8>) {
        T::put(self, out);
    }

    fn take(input: &mut Input) -> Option<Self> {
        T::take(input).map(leak)
    }
}

fn put_all<T: Wire>(all: &[T], out: &mut Vec<u8>) {
    all.len().put(out);
    all.iter().for_each(|each| each.put(out));
}
