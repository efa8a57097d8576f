//! To edit `../shaders` while this runs, start `cargo run -p sky-shaders -- watch target/live`, and then
//! `cargo run -p sky-game -- target/live`.

use shades_core::wgpu::RenderShader;
use sky_game::shaders;
use std::error::Error;
use std::time::Duration;

fn main() -> Result<(), Box<dyn Error>> {
    show(&shaders::SKY.load().wgpu()?);
    let Some(folder) = std::env::args_os().nth(1) else { return Ok(()) };

    let mut live = shaders::SKY.live(folder);
    let mut reload = || -> Result<(), Box<dyn Error>> {
        if let Some(sky) = live.poll()? {
            show(&sky.wgpu()?);
        }
        Ok(())
    };
    loop {
        if let Err(error) = reload() {
            eprintln!("keeping the last good shader: {error}");
        }
        std::thread::sleep(Duration::from_millis(16));
    }
}

fn show(sky: &RenderShader) {
    let names: Vec<_> = sky.reflection().resources.iter().map(|resource| resource.name).collect();
    println!("The sky is ready for wgpu, and takes {names:?}");
}
