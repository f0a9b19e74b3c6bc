//! The mouse, straight from the X server.
//!
//! minifb tells only whether a button is down when asked, so a click between two frames is lost. Here
//! the window's button events go to a connection of our own, where each waits with its position.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::time::Duration;

use minifb::Window;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use x11_dl::xlib::{self, Display, XErrorEvent, XEvent, Xlib};

use crate::error::{Result, bail, error};
use crate::window::event::{Button, Event, Point};

pub struct Mouse {
    xlib: Xlib,
    /// Open for as long as this lives.
    display: *mut Display,
}

/// Xlib's own handler ends the process, as when a window is drawn after another program destroyed it.
extern "C" fn ignore_error(_: *mut Display, _: *mut XErrorEvent) -> c_int {
    0
}

impl Mouse {
    /// The server says when the window has been uncovered, so it need not be redrawn just in case.
    pub const REFRESH: Duration = Duration::MAX;

    pub fn attach(window: &Window) -> Result<Self> {
        let xlib = Xlib::open().map_err(|cause| error!("cannot open a window: {cause}"))?;
        let handle = window.display_handle().map(|handle| handle.as_raw());
        let Ok(RawDisplayHandle::Xlib(raw_window_handle::XlibDisplayHandle {
            display: Some(theirs),
            ..
        })) = handle
        else {
            bail!("cannot open a window: the display is not X11");
        };
        let (theirs, id) =
            (theirs.as_ptr().cast::<Display>(), window.get_window_handle().addr() as xlib::Window);
        let keys = xlib::KeyPressMask | xlib::StructureNotifyMask;
        let pointer = xlib::ButtonPressMask
            | xlib::ButtonReleaseMask
            | xlib::PointerMotionMask
            | xlib::LeaveWindowMask;

        // SAFETY: minifb's connection is open while `window` is borrowed, and ours is checked for null.
        unsafe {
            let display = (xlib.XOpenDisplay)(std::ptr::null());
            if display.is_null() {
                bail!("cannot open a window: the display refused a second connection");
            }
            (xlib.XSetErrorHandler)(Some(ignore_error));
            // Only one connection may have a window's button presses. Keys come to ours just to wake it.
            (xlib.XSelectInput)(theirs, id, keys | xlib::KeyReleaseMask | xlib::FocusChangeMask);
            (xlib.XSync)(theirs, xlib::False);
            (xlib.XSelectInput)(display, id, keys | pointer | xlib::ExposureMask);
            (xlib.XSync)(display, xlib::False);
            Ok(Self { xlib, display })
        }
    }

    /// Returns early if there is input.
    pub fn wait(&self, longest: Duration) {
        // SAFETY: the connection is open, and `poll` is given one live record.
        unsafe {
            if (self.xlib.XPending)(self.display) == 0 {
                let mut socket = libc::pollfd {
                    fd: (self.xlib.XConnectionNumber)(self.display),
                    events: libc::POLLIN,
                    revents: 0,
                };
                libc::poll(&mut socket, 1, longest.as_micros().div_ceil(1000) as c_int);
            }
        }
    }

    /// `None` if the window is gone.
    pub fn events(&mut self, _: &Window) -> Option<Vec<Event>> {
        let mut events = Vec::new();
        while let Some(event) = self.next() {
            let (button, motion) =
                (xlib::XButtonEvent::from(event), xlib::XMotionEvent::from(event));
            let point = Point { x: button.x, y: button.y };
            let which = if button.button == xlib::Button1 { Button::Left } else { Button::Right };
            events.push(match (event.get_type(), button.button) {
                (xlib::DestroyNotify, _) => return None,
                (xlib::Expose, _) => Event::Expose,
                (xlib::LeaveNotify, _) => Event::Leave,
                (xlib::MotionNotify, _) => Event::Move(Point { x: motion.x, y: motion.y }),
                (xlib::ButtonPress, xlib::Button1..=xlib::Button3) => Event::Press(which, point),
                (xlib::ButtonRelease, xlib::Button1..=xlib::Button3) => {
                    Event::Release(which, point)
                }
                (xlib::ButtonPress, xlib::Button4) => Event::Wheel(1, point),
                (xlib::ButtonPress, xlib::Button5) => Event::Wheel(-1, point),
                _ => continue,
            });
        }
        Some(events)
    }

    fn next(&self) -> Option<XEvent> {
        let mut event = MaybeUninit::zeroed();
        // SAFETY: the connection is open, and an event is plain data for which zeros are valid.
        unsafe {
            ((self.xlib.XPending)(self.display) > 0).then(|| {
                (self.xlib.XNextEvent)(self.display, event.as_mut_ptr());
                event.assume_init()
            })
        }
    }
}

impl Drop for Mouse {
    fn drop(&mut self) {
        // SAFETY: the connection is ours, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
