//! The command line.

use super::Frame;
use anyhow::{Context, Result, ensure};
use shades_core::glam::uvec2;
use std::path::PathBuf;

/// wgpu's limit, unless a device is asked for more.
const MAX_SIDE: u32 = 8192;

const USAGE: &str = "Options:
  --png FILE      Writes one frame to this file, and needs no display
  --size WxH      In pixels [default: 960x540]
  --time SECONDS  Where the animation starts [default: 0]";

pub struct Args {
    pub png: Option<PathBuf>,
    pub first: Frame,
}

impl Args {
    pub fn from_env() -> Result<Self> {
        let mut args = pico_args::Arguments::from_env();
        if args.contains(["-h", "--help"]) {
            println!("{USAGE}");
            std::process::exit(0);
        }
        let png = args.opt_value_from_str("--png")?;
        let size = args.opt_value_from_fn("--size", |text| -> Result<_> {
            let (width, height) = text.split_once('x').context("write a size as 960x540")?;
            let size = uvec2(width.parse()?, height.parse()?);
            ensure!(size.min_element() > 0 && size.max_element() <= MAX_SIDE, "a side has 1 to {MAX_SIDE} pixels");
            Ok(size)
        })?;
        let time: f32 = args.opt_value_from_str("--time")?.unwrap_or(0.0);
        ensure!(time.is_finite(), "--time takes a number of seconds");
        let rest = args.finish();
        ensure!(rest.is_empty(), "unexpected arguments {rest:?}\n{USAGE}");
        Ok(Self { png, first: Frame { size: size.unwrap_or(uvec2(960, 540)), time } })
    }
}
