// Command-line arguments that have defaults.

fn text(index, fallback) {
    if index < args().len() { args()[index] } else { fallback }
}

fn number(index, fallback) {
    if index < args().len() { parse_int(args()[index]) } else { fallback }
}
