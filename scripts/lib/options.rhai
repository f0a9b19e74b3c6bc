// Command-line arguments that have defaults.

fn text(index, fallback) {
    if index < args().len() { args()[index] } else { fallback }
}

fn number(index, fallback) {
    if index >= args().len() { return fallback }
    try {
        return parse_int(args()[index]);
    } catch {
        throw `argument ${index + 1} must be a whole number, not "${args()[index]}"`;
    }
}
