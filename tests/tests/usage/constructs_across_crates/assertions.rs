use shades_core::prelude::*;
use shades_strict_library::constructs::assertions::{Budget, expect, price, require};
use shades_tests::{Case, In, Out, case};

#[shader]
fn holding(x: In) -> Out {
    let ([mut there, mut here], cost) = ([Budget(100); 2], price(x.u.x % 3));
    require(|| there.spend(cost));
    expect(|| there.0 < 100);
    assert!(here.spend(x.u.y % 50), "{here:?} is spent");
    debug_assert!(price(x.u.z % 3) <= here.0);
    let class = match price(x.u.w % 2) {
        10 => 1,
        20 => 2,
        _ => unreachable!(),
    };
    Out { f: Vec4::ZERO, u: uvec4(cost, there.0, here.0, class) }
}

#[shader]
fn change(mut budget: Budget, cost: u32) -> Budget {
    if budget.spend(cost) { budget } else { unreachable!() }
}

/// The CPU would panic for most inputs.
#[shader]
fn failing(x: In) -> Out {
    let [mut there, mut here] = [Budget(100); 2];
    require(|| there.spend(x.u.x % 200));
    expect(|| there.spend(1));
    assert!(here.spend(x.u.y % 200));
    debug_assert!(here.spend(1));
    Out { f: Vec4::ZERO, u: uvec4(there.0, here.0, price(x.u.z % 4) + 1, change(Budget(100), x.u.w % 200).0 + 1) }
}

/// An `assert!` leaves its effects, a `debug_assert!` nothing, and `unreachable!` returns zero.
fn failing_on_the_gpu(x: In) -> Out {
    let left = UVec4::splat(100).saturating_sub(x.u % 200);
    Out { f: Vec4::ZERO, u: uvec4(left.x, left.y, [11, 21, 41, 1][x.u.z as usize % 4], left.w + 1) }
}

#[test]
fn assertions_and_unreachable() {
    case!(holding).check();
    Case { cpu: failing_on_the_gpu, ..case!(failing) }.check();
}
