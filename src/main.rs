//! The `lifelab` command.

fn main() -> std::process::ExitCode {
    // This variable names the input method that X11 is to use. The window cannot open if that is not
    // running, as is usual over ssh, so it is given the one that is built into Xlib.
    #[cfg(all(unix, not(target_os = "macos")))]
    // SAFETY: no other thread has been started yet.
    unsafe {
        std::env::set_var("XMODIFIERS", "@im=none");
    }
    lifelab::main()
}
