//! winit's event loop.

use super::Frame;
use anyhow::{Context, Result};
use shades_core::glam::uvec2;
use std::sync::Arc;
use std::time::Instant;
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::keyboard::{Key, NamedKey};
use winit::window::{Window, WindowAttributes, WindowId};

type Present = Box<dyn FnMut(Frame) -> Result<()>>;

/// Lets `open` make the window, and calls the function that it gives for each frame, until the window is closed.
pub fn run<Open>(title: &str, first: Frame, open: Open) -> Result<()>
where
    Open: FnOnce(&ActiveEventLoop, WindowAttributes) -> Result<(Arc<Window>, Present)>,
{
    let size = PhysicalSize::new(first.size.x, first.size.y);
    let attributes = Window::default_attributes().with_title(title).with_inner_size(size);
    let events = EventLoop::new().context("cannot open a window; `--png FILE` needs none")?;
    let mut app = App { open: Some((open, attributes)), shown: None, first, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome
}

struct App<Open> {
    open: Option<(Open, WindowAttributes)>,
    shown: Option<Shown>,
    first: Frame,
    outcome: Result<()>,
}

struct Shown {
    // This holds the surface, and so is dropped before the window.
    present: Present,
    window: Arc<Window>,
    since: Instant,
}

impl<Open> App<Open> {
    fn stop(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        (self.shown, self.outcome) = (None, outcome);
        events.exit();
    }
}

impl<Open> ApplicationHandler for App<Open>
where
    Open: FnOnce(&ActiveEventLoop, WindowAttributes) -> Result<(Arc<Window>, Present)>,
{
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match self.open.take().map(|(open, attributes)| open(events, attributes)) {
            Some(Ok((window, present))) => self.shown = Some(Shown { present, window, since: Instant::now() }),
            Some(Err(error)) => self.stop(events, Err(error)),
            None => {}
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(Shown { present, window, since }) = &mut self.shown else { return };
        match event {
            WindowEvent::CloseRequested
            | WindowEvent::KeyboardInput {
                event: KeyEvent { logical_key: Key::Named(NamedKey::Escape), .. }, ..
            } => {
                self.stop(events, Ok(()));
            }
            WindowEvent::Resized(_) => window.request_redraw(),
            WindowEvent::RedrawRequested => {
                // A minimised window has no size.
                let PhysicalSize { width: width @ 1.., height: height @ 1.. } = window.inner_size() else { return };
                let time = self.first.time + since.elapsed().as_secs_f32();
                match present(Frame { size: uvec2(width, height), time }) {
                    Ok(()) => window.request_redraw(),
                    error => self.stop(events, error),
                }
            }
            _ => {}
        }
    }
}
