//! Small helpers for whole numbers and bytes.

/// In order.
pub fn divisors(number: u64) -> Vec<u64> {
    let small = (1..=number.isqrt()).filter(|&divisor| number.is_multiple_of(divisor));
    let mut all = Vec::from_iter(small.flat_map(|divisor| [divisor, number / divisor]));
    all.sort_unstable();
    all.dedup();
    all
}

/// Two digits for each byte, in lower case.
pub fn hexadecimal(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
