//! A game that holds its shaders' output, and no emitter.
//!
//! To edit `../shaders` while it runs, start `cargo run -p sky-shaders -- watch target/live`, and then
//! `cargo run -p sky-game -- target/live`.

use shades_core::{Packing, RenderOutput, to_bytes};
use sky_shaders::Frame;
use std::time::Duration;

mod shaders {
    shades_core::include_shaders!();
}

fn main() {
    show(&shaders::SKY.load());
    let Some(folder) = std::env::args_os().nth(1) else { return };
    let mut live = shaders::SKY.live(folder);
    loop {
        match live.poll() {
            Ok(Some(sky)) => show(&sky),
            Ok(None) => {}
            Err(error) => eprintln!("keeping the last good shader: {error}"),
        }
        std::thread::sleep(Duration::from_millis(16));
    }
}

fn show(sky: &RenderOutput<Vec<u32>>) {
    println!("{} words of SPIR-V", sky.vertex.len() + sky.fragment.len());
    if let Some(frame) = sky.reflection.resource("frame") {
        let bytes = to_bytes(&Frame { time: 0.0, aspect: 1.5 }, Packing::Std140);
        println!("`frame` takes {} bytes at set {}, binding {}", bytes.len(), frame.set, frame.binding);
    }
}
