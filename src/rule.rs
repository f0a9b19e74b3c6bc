//! Two-state birth/survival rules, and the ways in which people spell them.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result, bail, error};
use crate::words;

/// The numbers of live neighbours with which a cell is born, and with which it survives.
///
/// It parses from `"B3/S23"`, `"b3s23"`, `"23/3"`, `"S23/B3"` or a name such as `"HighLife"`,
/// and displays in the first of these forms. Rules with B0 are refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Bit n stands for n neighbours.
    birth: u16,
    survival: u16,
}

/// Well-known rules. A name is matched without its case, spaces and punctuation.
pub(crate) const NAMED_RULES: [(&str, &str); 22] = [
    ("Life", "B3/S23"),
    ("Conway", "B3/S23"),
    ("Conway's Life", "B3/S23"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day and Night", "B3678/S34678"),
    ("Life without Death", "B3/S012345678"),
    ("Replicator", "B1357/S1357"),
    ("Fredkin", "B1357/S02468"),
    ("2x2", "B36/S125"),
    ("34 Life", "B34/S34"),
    ("Diamoeba", "B35678/S5678"),
    ("Morley", "B368/S245"),
    ("Move", "B368/S245"),
    ("Maze", "B3/S12345"),
    ("Mazectric", "B3/S1234"),
    ("Anneal", "B4678/S35678"),
    ("Coral", "B3/S45678"),
    ("DryLife", "B37/S23"),
    ("Pedestrian Life", "B38/S23"),
    ("EightLife", "B3/S238"),
    ("HoneyLife", "B38/S238"),
];

impl Rule {
    /// Conway's Game of Life, B3/S23.
    pub const LIFE: Self = Self { birth: 1 << 3, survival: 1 << 2 | 1 << 3 };

    /// Whether a cell with that many live neighbours is alive in the next generation.
    pub(crate) fn next_state(self, alive: bool, neighbors: u32) -> bool {
        let counts = if alive { self.survival } else { self.birth };
        counts >> neighbors & 1 == 1
    }

    /// Reads the digits of a rule in lower case and without spaces.
    fn from_digits(text: &str) -> Option<Self> {
        let (birth, survival) = if let Some(rest) = text.strip_prefix('b') {
            let (birth, survival) = rest.split_once(['s', '/']).unwrap_or((rest, ""));
            (birth, survival.strip_prefix('s').unwrap_or(survival))
        } else if let Some(rest) = text.strip_prefix('s') {
            let (survival, birth) = rest.split_once(['b', '/']).unwrap_or((rest, ""));
            (birth.strip_prefix('b').unwrap_or(birth), survival)
        } else {
            let (survival, birth) = text.split_once('/')?;
            (birth, survival)
        };
        let counts = |digits: &str| {
            let mut digits = digits.trim_end_matches('_').chars();
            digits.try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
        };
        Some(Self { birth: counts(birth)?, survival: counts(survival)? })
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        let name = words::folded(&text.replace('&', "and"));
        let named = NAMED_RULES.iter().find(|(known, _)| words::folded(known) == name);
        let digits = named.map_or(text, |(_, digits)| digits).to_lowercase().replace(' ', "");
        let rule = Self::from_digits(&digits).ok_or_else(|| refusal(text, &digits))?;
        if rule.next_state(false, 0) {
            bail!("the rule {text:?} is not supported: with B0, empty space comes alive");
        }
        Ok(rule)
    }
}

/// Names the family of a rule that lifelab lacks, where the spelling gives it away.
fn refusal(text: &str, digits: &str) -> Error {
    let without = |letters: &str| digits.replace(|c| letters.contains(c), "");
    let is_plain = |text: &str| Rule::from_digits(text).is_some();
    let family = if digits.ends_with('h') && is_plain(&without("h")) {
        "hexagonal"
    } else if digits.ends_with('v') && is_plain(&without("v")) {
        "von Neumann"
    } else if digits.matches('/').count() == 2 {
        "multi-state"
    } else if is_plain(&without("-aceijknqrtwyz")) && digits.contains(char::is_numeric) {
        "non-totalistic"
    } else if is_plain(&without("9")) {
        return error!("the rule {text:?} is not supported: a cell has at most 8 neighbours");
    } else {
        return error!(
            "the rule {text:?} is not supported: lifelab runs two-state rules such as B3/S23{}",
            words::suggestion(text, NAMED_RULES.map(|(name, _)| name))
        );
    };
    error!("the {family} rule {text:?} is not supported")
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |counts: u16| -> String {
            ('0'..='8').enumerate().filter(|(n, _)| counts >> n & 1 == 1).map(|(_, c)| c).collect()
        };
        write!(f, "B{}/S{}", digits(self.birth), digits(self.survival))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn life_has_many_spellings() {
        for text in ["B3/S23", "b3s23", "23/3", "S23/B3", "s32b3", "Life", " B3 / S23 ", "B3_S23"] {
            assert_eq!(text.parse::<Rule>().unwrap(), Rule::LIFE, "{text}");
        }
    }

    #[test]
    fn names_and_empty_halves_read_back() {
        for (name, digits) in NAMED_RULES.into_iter().chain([("/2", "B2/S"), ("B/S", "B/S")]) {
            assert_eq!(name.parse::<Rule>().unwrap().to_string(), digits);
        }
        assert_eq!("Day & Night".parse::<Rule>().unwrap().to_string(), "B3678/S34678");
    }

    #[test]
    fn other_families_are_refused_by_name() {
        for (text, cause) in [
            ("B03/S23", "B0"),
            ("B2/S34H", "hexagonal"),
            ("B2/S3V", "von Neumann"),
            ("345/2/4", "multi-state"),
            ("B2-a/S12", "non-totalistic"),
            ("B39/S23", "8 neighbours"),
            ("WireWorld", "WireWorld"),
            ("HighLive", "did you mean"),
            ("", "two-state"),
        ] {
            let message = text.parse::<Rule>().unwrap_err().to_string();
            assert!(message.contains(cause) && message.contains("not supported"), "{message}");
        }
    }
}
