//! Functions that are built at run time, against the Rust that they should amount to.

use shades_core::edit::{Builder, DataType, Value};
use shades_core::graph::{Operator, Primitive, Scalar};
use shades_core::prelude::*;
use shades_core::{Error, ErrorKind};
use shades_tests::{Case, In, Out, case};

#[shader]
fn run(x: In) -> Out {
    Out { f: x.a, u: x.u }
}

fn defined(body: impl Fn(&mut Builder, Value) -> Result<Value, Error> + Send + Sync + 'static) -> Case {
    Case { options: Options::new(()).define::<run>(move |builder, params| body(builder, params[0])), ..case!(run) }
}

fn path(builder: &mut Builder, whole: Value, path: &str) -> Result<Value, Error> {
    path.split('.').try_fold(whole, |value, name| builder.field(value, name))
}

#[test]
fn operators_and_casts_have_rusts_meaning() {
    let expected = |x: In| Out {
        f: Mat4::from_cols(x.a, x.b, x.a, Vec4::W) * x.b.wzyx() + x.a.x % 3.0,
        u: uvec4(
            if x.i.y == 0 { 0 } else { x.i.x.wrapping_rem(x.i.y) as u32 },
            x.u.x.wrapping_shl(x.u.y),
            x.a.z as u32,
            (x.i.z < x.i.w) as u32,
        ),
    };
    let case = defined(|b, x| {
        let mut apply = |operator, left, right| {
            let (left, right) = (path(b, x, left)?, path(b, x, right)?);
            b.binary(operator, left, right)
        };
        let lanes = [
            apply(Operator::Rem, "i.x", "i.y")?,
            apply(Operator::Shl, "u.x", "u.y")?,
            apply(Operator::Lt, "i.z", "i.w")?,
        ];
        let lanes = [lanes[0], lanes[1], path(b, x, "a.z")?, lanes[2]].map(|lane| b.cast(lane, Scalar::U32));
        let u = b.vector(&lanes.into_iter().collect::<Result<Vec<_>, _>>()?)?;
        let columns = [b.field(x, "a")?, b.field(x, "b")?, b.field(x, "a")?, b.constant(Vec4::W)?];
        let (matrix, vector) = (b.construct::<Mat4>(&columns)?, path(b, x, "b.wzyx")?);
        let (lane, three) = (path(b, x, "a.x")?, b.constant(3.0_f32)?);
        let (product, rest) = (b.binary(Operator::Mul, matrix, vector)?, b.binary(Operator::Rem, lane, three)?);
        let f = b.binary(Operator::Add, product, rest)?;
        assert_eq!(b.ty(f)?, DataType::of::<Vec4>());
        b.construct::<Out>(&[f, u])
    });
    Case { cpu: expected, ..case }.check();
}

#[test]
fn variables_branches_loops_and_calls_run_in_order() {
    #[shader]
    fn tally(slots: &mut [u32], position: u32) -> u32 {
        slots[position as usize % 4] += position;
        slots.iter().sum()
    }
    let expected = |x: In| {
        let (mut slots, mut sum) = ([1, 2, 3, 4], 0);
        (0..x.u.x % 8).for_each(|index| sum = tally(&mut slots, index));
        let before = slots[0];
        slots[0] = sum;
        slots.get_mut(x.u.y as usize).into_iter().for_each(|slot| *slot = before);
        Out { f: if x.a.x > x.b.x { x.a.floor() } else { -x.b }, u: slots.into() }
    };
    let case = defined(|b, x| {
        let (initial, zero, eight) = (b.constant([1_u32, 2, 3, 4])?, b.constant(0_u32)?, b.constant(8_u32)?);
        let (slots, sum) = (b.declare("slots", initial)?, b.declare("sum", zero)?);
        let (slots, sum) = (b.variable(&slots)?, b.variable(&sum)?);
        let count = path(b, x, "u.x").and_then(|lane| b.binary(Operator::Rem, lane, eight))?;
        b.repeat(count, |b, index| b.call::<tally>(&[slots, index]).and_then(|total| b.assign(sum, total)))?;
        let first = b.index(slots, zero)?;
        let before = b.read(first)?;
        b.assign(first, sum)?;
        let anywhere = path(b, x, "u.y").and_then(|index| b.index(slots, index))?;
        b.assign(anywhere, before)?;

        let (left, right) = (path(b, x, "a.x")?, path(b, x, "b.x")?);
        let condition = b.binary(Operator::Gt, left, right)?;
        let of = |op, name| move |b: &mut Builder| b.field(x, name).and_then(|value| b.instruction(op, &[value]));
        let f = b.if_else(condition, of(Primitive::Floor, "a"), of(Primitive::Neg, "b"))?;
        let lanes: Result<Vec<_>, _> =
            (0..4_u32).map(|lane| b.constant(lane).and_then(|lane| b.index(slots, lane))).collect();
        let u = b.construct::<UVec4>(&lanes?)?;
        b.construct::<Out>(&[f, u])
    });
    Case { cpu: expected, ..case }.check();
}

#[test]
fn a_long_chain_of_shared_values_stays_linear() {
    let size = |steps: usize| {
        let case = defined(move |b, x| {
            let f = (0..steps).try_fold(b.field(x, "a")?, |value, _| b.binary(Operator::Mul, value, value))?;
            let u = (0..steps).try_fold(b.field(x, "u")?, |value, _| b.instruction(Primitive::Not, &[value]))?;
            b.construct::<Out>(&[f, u])
        });
        case.compute.glsl(case.options.with_version(Glsl::Core450)).unwrap().code.len()
    };
    assert!(size(10_000) < 12 * size(1000));
}

#[test]
fn mistakes_are_errors() {
    let error = |case: Case| case.compute.spirv(case.options.with_version(Spirv::Vulkan1_1)).unwrap_err();
    assert!(error(defined(|_, x| Ok(x))).to_string().contains("expected `Out` as the result, found `In`"));
    assert!(matches!(error(defined(|b, x| b.call::<run>(&[x]))).kind, ErrorKind::Recursion(_)));
    assert!(matches!(error(defined(|b, x| b.discard().map(|()| x))).kind, ErrorKind::WrongStage { .. }));
    let escaped = defined(|b, x| {
        let (mut inner, count, u) = (x, path(b, x, "u.x")?, b.field(x, "u")?);
        b.repeat(count, |b, _| {
            b.field(x, "a").and_then(|a| b.instruction(Primitive::Sin, &[a])).map(|sine| inner = sine)
        })?;
        b.construct::<Out>(&[inner, u])
    });
    assert!(matches!(error(escaped).kind, ErrorKind::OutOfScope(_)));
}
