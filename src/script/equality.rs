//! Comparing values for `assert_eq`, which must agree with `==`.

use rhai::Dynamic;

use super::convert::Argument;
use super::{display, types};
use crate::board::Board;
use crate::control::Control;
use crate::error::Result;

/// `None` if they are equal, and otherwise the way to the first part that differs, such as `[3].seed`.
/// That is empty if they differ in length, in their keys, or as single values.
pub fn first_difference(a: &Dynamic, b: &Dynamic, control: &Control) -> Result<Option<String>> {
    control.check()?;
    let is_equal = if let (Ok(a), Ok(b)) = (a.as_array_ref(), b.as_array_ref()) {
        for (index, (a, b)) in a.iter().zip(b.iter()).enumerate() {
            if let Some(rest) = first_difference(a, b, control)? {
                return Ok(Some(format!("[{index}]{rest}")));
            }
        }
        a.len() == b.len()
    } else if let (Ok(a), Ok(b)) = (a.as_map_ref(), b.as_map_ref()) {
        for ((name, a), (other_name, b)) in a.iter().zip(b.iter()) {
            if name != other_name {
                return Ok(Some(String::new()));
            }
            if let Some(rest) = first_difference(a, b, control)? {
                return Ok(Some(format!(".{name}{rest}")));
            }
        }
        a.len() == b.len()
    } else {
        are_equal_singles(a, b, control)?
    };
    Ok((!is_equal).then(String::new))
}

fn are_equal_singles(a: &Dynamic, b: &Dynamic, control: &Control) -> Result<bool> {
    let is_text = |value: &Dynamic| value.is_string() || value.is_char();
    if let (Ok(a), Ok(b)) = (a.as_int(), b.as_int()) {
        Ok(a == b)
    } else if let (Some(x), Some(y)) = (f64::from_dynamic(a, "a")?, f64::from_dynamic(b, "b")?) {
        // This is rhai's own tolerance: relative, except next to zero. rhai also takes NaN for
        // zero, which is a fault and is not copied.
        let scale = if x * y == 0.0 { 1.0 } else { x.abs().max(y.abs()) };
        Ok((x - y).abs() / scale <= f64::EPSILON)
    } else if is_text(a) && is_text(b) {
        Ok(a.to_string() == b.to_string())
    } else if let (Some(a), Some(b)) = (Board::from_dynamic(a, "a")?, Board::from_dynamic(b, "b")?)
    {
        a.same_cells(&b, control)
    } else {
        Ok(types::name_of(a) == types::name_of(b) && display::single(a) == display::single(b))
    }
}
