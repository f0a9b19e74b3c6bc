//! A connection to the X server. Every call into Xlib is here.

use std::ffi::{c_int, c_void};
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};
use std::time::Duration;

use minifb::Window;
use raw_window_handle::{HasDisplayHandle, RawDisplayHandle, XlibDisplayHandle};
use x11_dl::xlib::{self, Display, XErrorEvent, XEvent, Xlib};

use super::pixel_format::PixelFormat;
use crate::error::{Result, bail, error};

pub struct Connection {
    xlib: Xlib,
    /// It is open for as long as this lives.
    display: *mut Display,
}

/// Xlib's own handler ends the process, as when a window is drawn after another program destroyed it.
extern "C" fn ignore_error(_: *mut Display, _: *mut XErrorEvent) -> c_int {
    0
}

impl Connection {
    pub fn open() -> Result<Self> {
        let xlib = Xlib::open().map_err(|cause| error!("libX11 cannot be loaded: {cause}"))?;
        // SAFETY: a null name stands for `DISPLAY`, and the handler has the type that Xlib expects.
        let display = unsafe {
            // minifb asks for this too, but it has to come before any other call into Xlib.
            if (xlib.XInitThreads)() == 0 {
                bail!("libX11 does not support threads");
            }
            (xlib.XSetErrorHandler)(Some(ignore_error));
            (xlib.XOpenDisplay)(null())
        };
        if display.is_null() {
            bail!("it does not answer, or refuses the connection");
        }
        Ok(Self { xlib, display })
    }

    /// The number of bits of colour in a pixel of the screen.
    pub fn depth(&self) -> c_int {
        // SAFETY: the connection is open.
        unsafe { (self.xlib.XDefaultDepth)(self.display, (self.xlib.XDefaultScreen)(self.display)) }
    }

    /// How the screen's pixels hold their colours, or `None` if they are not 32 bits wide.
    pub fn pixel_format(&self) -> Option<PixelFormat> {
        let (xlib, depth) = (&self.xlib, self.depth());
        // SAFETY: the connection is open. The list has `count` items, and is not used once it is freed.
        // The visual belongs to the connection.
        unsafe {
            let mut count = 0;
            let list = (xlib.XListPixmapFormats)(self.display, &mut count);
            if list.is_null() {
                return None;
            }
            let has_32_bits = std::slice::from_raw_parts(list, count as usize)
                .iter()
                .any(|format| format.depth == depth && format.bits_per_pixel == 32);
            (xlib.XFree)(list.cast());
            let visual = *(xlib.XDefaultVisual)(self.display, (xlib.XDefaultScreen)(self.display));
            let masks = [visual.red_mask, visual.green_mask, visual.blue_mask];
            has_32_bits.then(|| PixelFormat::new(masks.map(|mask| mask as u32)))
        }
    }

    /// Tries what minifb will ask of the input method, which is what turns keys into text.
    pub fn has_input_method(&self) -> bool {
        let xlib = &self.xlib;
        // SAFETY: the connection is open, the strings end in a zero, and the list of arguments ends in
        // a null. Each result is checked before it is used, and closed once.
        unsafe {
            (xlib.XSetLocaleModifiers)(c"".as_ptr());
            let method = (xlib.XOpenIM)(self.display, null_mut(), null_mut(), null_mut());
            if method.is_null() {
                return false;
            }
            let context = (xlib.XCreateIC)(
                method,
                xlib::XNInputStyle_0.as_ptr(),
                (xlib::XIMPreeditNothing | xlib::XIMStatusNothing) as std::ffi::c_ulong,
                xlib::XNClientWindow_0.as_ptr(),
                (xlib.XDefaultRootWindow)(self.display),
                null_mut::<c_void>(),
            );
            if !context.is_null() {
                (xlib.XDestroyIC)(context);
            }
            (xlib.XCloseIM)(method);
            !context.is_null()
        }
    }

    /// From now on the window's mouse events come to this connection, and not to minifb's.
    pub fn take_mouse_of(&self, window: &Window) -> Result<()> {
        let handle = window.display_handle().map(|handle| handle.as_raw());
        let Ok(RawDisplayHandle::Xlib(XlibDisplayHandle { display: Some(theirs), .. })) = handle
        else {
            bail!("it is not an X11 display");
        };
        let theirs = theirs.as_ptr().cast::<Display>();
        let id = window.get_window_handle().addr() as xlib::Window;
        // Key presses come to this connection too, but only to end its wait.
        let for_both = xlib::KeyPressMask | xlib::StructureNotifyMask;
        let for_minifb = for_both | xlib::KeyReleaseMask | xlib::FocusChangeMask;
        let for_us = for_both
            | xlib::ButtonPressMask
            | xlib::ButtonReleaseMask
            | xlib::PointerMotionMask
            | xlib::LeaveWindowMask
            | xlib::ExposureMask;
        // SAFETY: our connection is open, and so is minifb's while `window` is borrowed.
        unsafe {
            // Only one connection may have a window's button presses, so minifb's gives them up first.
            (self.xlib.XSelectInput)(theirs, id, for_minifb);
            (self.xlib.XSync)(theirs, xlib::False);
            (self.xlib.XSelectInput)(self.display, id, for_us);
            (self.xlib.XSync)(self.display, xlib::False);
        }
        Ok(())
    }

    /// Returns early if there is an event.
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

    /// It does not wait for one.
    pub fn next_event(&self) -> Option<XEvent> {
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

impl Drop for Connection {
    fn drop(&mut self) {
        // SAFETY: the connection is ours, and is not used again.
        unsafe { (self.xlib.XCloseDisplay)(self.display) };
    }
}
