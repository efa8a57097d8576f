//! Runs an example, and compares pictures.

use gallery::shading::to_srgb;
use shades_core::prelude::*;
use std::path::Path;
use std::process::Command;

pub const SIZE: UVec2 = uvec2(128, 72);

/// Pixels in sRGB, from 0 to 255.
#[derive(Debug, PartialEq)]
pub struct Picture(pub Vec<Vec3>);

pub struct Run {
    pub file: Vec<u8>,
    pub stderr: String,
}

/// Has an example write one frame, with no display and under Vulkan's validation layer.
pub fn run(example: &str, time: f32, folder: &Path) -> Run {
    let output = Command::new(example)
        .args(["--png", "frame.png", "--size", &format!("{}x{}", SIZE.x, SIZE.y), "--time", &time.to_string()])
        .current_dir(folder)
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .env("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation")
        .output()
        .unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    // The layer prints to stdout.
    assert!(output.status.success() && !stdout.contains("Validation Error"), "{}\n{stdout}{stderr}", output.status);
    Run { file: std::fs::read(folder.join("frame.png")).unwrap(), stderr }
}

pub fn draw(example: &str, time: f32) -> Picture {
    Picture::decode(&run(example, time, tempfile::tempdir().unwrap().path()).file)
}

/// Compares with `references/NAME.png`, after rewriting that if `UPDATE_PICTURES` is set.
#[track_caller]
pub fn assert_like_reference(example: &str, time: f32) {
    let file = run(example, time, tempfile::tempdir().unwrap().path()).file;
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures/references");
    let path = folder.join(Path::new(example).file_stem().unwrap()).with_extension("png");
    if std::env::var_os("UPDATE_PICTURES").is_some() {
        std::fs::write(&path, &file).unwrap();
    }
    // Drivers place and weigh samples in their own ways, which shows along edges.
    let reference = Picture::decode(&std::fs::read(path).unwrap());
    Picture::decode(&file).blurred().assert_like(&reference.blurred(), 8.0);
}

impl Picture {
    pub fn decode(file: &[u8]) -> Self {
        let mut reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
        assert_eq!(reader.info().size(), SIZE.into());
        let mut rgba = vec![0; reader.output_buffer_size().unwrap()];
        reader.next_frame(&mut rgba).unwrap();
        Self(rgba.chunks(4).map(|pixel| Vec3::from_array([0, 1, 2].map(|channel| pixel[channel].into()))).collect())
    }

    /// From the linear colour of each pixel.
    pub fn from_fn(colour: impl Fn(UVec2) -> Vec3) -> Self {
        Self(pixels(SIZE).map(|pixel| to_srgb(colour(pixel)) * 255.0).collect())
    }

    /// The mean of each square of 4 by 4 pixels.
    pub fn blurred(&self) -> Self {
        let at = |pixel: UVec2| self.0[(pixel.y * SIZE.x + pixel.x) as usize];
        let mean = |square: UVec2| pixels(UVec2::splat(4)).map(|pixel| at(square * 4 + pixel)).sum::<Vec3>() / 16.0;
        Self(pixels(SIZE / 4).map(mean).collect())
    }

    /// One pixel in a hundred may differ by more than `tolerance`, as where a ray grazes an edge.
    #[track_caller]
    pub fn assert_like(&self, expected: &Self, tolerance: f32) {
        let errors = self.0.iter().zip(&expected.0).map(|(own, expected)| (own - expected).abs().max_element());
        let wrong = errors.filter(|error| !(0.0..=tolerance).contains(error)).count();
        assert!(wrong * 100 <= self.0.len(), "{wrong} of {} pixels differ by more than {tolerance}", self.0.len());
        let brightness = self.0.iter().map(|pixel| pixel.max_element());
        assert!(brightness.fold(0.0, f32::max) > 100.0, "there is nothing to see");
    }
}

fn pixels(size: UVec2) -> impl Iterator<Item = UVec2> {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| uvec2(x, y)))
}
