//! What makes one value of an iterator's items: `Sum`, `Product`, `FromIterator` and `Extend`.

use super::operator::operators;
use super::{DefaultOf, Known, Numeric, Operator, Value, op};
use crate::graph::{Fact, Type};
use crate::library;

/// The impl of `Sum`, `Product` or `FromIterator` that makes an `R` of the items of `I`.
pub struct TotalOf<Op, I, R>(Op, I, R);

impl<Op, I: Iterator, R: Operator<Op, I::Item>> Known for TotalOf<Op, I, R> {
    const FACT: Fact = R::FACT;
}

pub type SumOf<I, R> = TotalOf<op::Sum, I, R>;
pub type ProductOf<I, R> = TotalOf<op::Product, I, R>;
pub type CollectionOf<I, R> = TotalOf<op::FromIterator, I, R>;

/// The `Default` of a pair of collections, and their `Extend`.
pub struct PartitionOf<I, R>(I, R);

impl<I: Iterator, C: Value + Default + Operator<op::Extend, I::Item>> Known for PartitionOf<I, (C, C)> {
    const FACT: Fact = Fact::Several(&[<DefaultOf<(C, C)> as Known>::FACT, C::FACT]);
}

impl<R: Numeric + Value, Item: Numeric> Operator<op::Sum, Item> for R {
    const FACT: Fact = Fact::Library(&(library::totals::sum, <()>::SHADER_TYPE, R::SHADER_TYPE));
}

impl<R: Numeric + Value + Default, Item: Numeric> Operator<op::Product, Item> for R {
    const FACT: Fact = match (R::PRODUCT, R::SHADER_TYPE) {
        (None, Type::Scalar(_) | Type::Vector(..)) => {
            Fact::Library(&(library::totals::product, <()>::SHADER_TYPE, R::SHADER_TYPE))
        }
        // The default of a transform is the identity.
        (Some(_), Type::Vector(..)) => Fact::Given(&library::totals::of_quaternions, &<DefaultOf<R> as Known>::FACT),
        _ => Fact::Given(&library::totals::of_transforms, &<DefaultOf<R> as Known>::FACT),
    };
}

macro_rules! until_failure {
    ($($op:ident)*) => {
        operators! {$(
            [T, U: Operator<op::$op, T>] $op<Option<T>> for Option<U> = Fact::Given(&library::totals::of_options, &U::FACT);
            [T, U: Operator<op::$op, T> + Value, E: Value] $op<Result<T, E>> for Result<U, E> =
                Fact::Library(&(Fact::Given(&library::totals::of_results, &U::FACT), <()>::SHADER_TYPE, Self::SHADER_TYPE));
        )*}
    };
}
until_failure!(Sum Product FromIterator);

operators! {
    [] FromIterator<()> for () = library::totals::of_units;
    [X, Y, A: Operator<op::Extend, X> + Value + Default, B: Operator<op::Extend, Y> + Value + Default] FromIterator<(X, Y)> for (A, B) =
        Fact::Given(&library::totals::of_pairs, &Fact::Several(&[<DefaultOf<Self> as Known>::FACT, A::FACT, B::FACT]));
}
