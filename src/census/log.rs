//! A census in the layout of apgsearch's logs.

use md5::{Digest, Md5};

use super::content::Census;
use super::source::Source;
use super::table::spaced;
use crate::base::numbers::hexadecimal;
use crate::rule::{Law, Rule};

pub fn text(census: &Census) -> String {
    let (Source { root, symmetry, rule, .. }, objects) = (&census.source, census.objects());
    let md5 = hexadecimal(&Md5::digest(root));
    let counts = objects.iter().map(|tally| format!("{} {}\n", tally.apgcode, tally.count));
    let samples =
        objects.iter().map(|tally| format!("{} {}\n", tally.apgcode, spaced(&tally.samples)));
    format!(
        "@VERSION lifelab-{}\n@MD5 {md5}\n@ROOT {root}\n@RULE {}\n@SYMMETRY {symmetry}\n\
         @NUM_SOUPS {}\n@NUM_OBJECTS {}\n\n@CENSUS TABLE\n{}\n@SAMPLE_SOUPIDS\n{}",
        env!("CARGO_PKG_VERSION"),
        catagolue_name(rule),
        census.soups.count(),
        census.total_objects(),
        String::from_iter(counts),
        String::from_iter(samples),
    )
}

/// `b3s23` for B3/S23, and `g4b2s345` for 345/2/4. Rules in other notations keep Golly's name.
fn catagolue_name(rule: &Rule) -> String {
    let name = rule.to_string();
    if !matches!(rule.law(), Law::LifeLike { .. } | Law::Square(_)) || name.starts_with(['M', 'W'])
    {
        return name;
    }
    let (counts, neighborhood) = name.split_at(name.trim_end_matches(['H', 'V']).len());
    match Vec::from_iter(counts.split('/'))[..] {
        [survival, birth, states] => format!("g{states}b{birth}s{survival}{neighborhood}"),
        _ => name.replace('/', ""),
    }
    .to_lowercase()
}
