//! Prints all that a driver needs to run the shader, and what the CPU gets. Given a folder, it then follows that.

#![deny(warnings)]

use glam::{UVec3, Vec4};
use shaders::BODY;
use shades_core::{Packing, ResourceKind, to_bytes};
use std::time::Duration;

mod embedded {
    shades_core::include_shaders!();
}

fn main() {
    let step = embedded::STEP.load();
    let ResourceKind::Uniform(layout) = step.reflection.resource("body").unwrap().kind else { panic!() };
    let body = layout.to_bytes(&BODY).unwrap();
    assert_eq!(layout.read(&body), Ok(BODY));
    let mut results = [[Vec4::ZERO; 4]; 2];
    (0..2).for_each(|x| shaders::step(UVec3::X * x, &BODY, &mut results));

    println!("{}", std::mem::align_of::<Vec4>());
    println!("{body:?}\n{:?}\n{:?}", to_bytes(&results, Packing::Std430), step.compute);

    let Some(mut live) = std::env::args_os().nth(1).map(|folder| embedded::STEP.live(folder)) else { return };
    loop {
        match live.poll() {
            Ok(Some(step)) => println!("{:?}", step.compute),
            Ok(None) => std::thread::sleep(Duration::from_millis(20)),
            Err(error) => println!("{error}"),
        }
    }
}
