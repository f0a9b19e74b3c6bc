//! Which of a grid's two glyphs may be the live one.

use super::layout::Glyph;
use crate::format::reading::Reading;
use crate::format::typed::Mark;

/// A grid of one glyph lacks the other.
#[derive(Clone, Copy)]
pub struct Meaning<'a> {
    pub alive: Option<Glyph<'a>>,
    pub dead: Option<Glyph<'a>>,
}

impl<'a> Meaning<'a> {
    /// Those that agree with the marks that have been stated, or else depart least from custom.
    pub fn plausible(glyphs: &[Glyph<'a>], stated: &Reading) -> Vec<Self> {
        let (first, second) = (glyphs.first().copied(), glyphs.get(1).copied());
        let mut both =
            vec![Self { alive: second, dead: first }, Self { alive: first, dead: second }];
        if stated.has_marks() {
            both.retain(|meaning| meaning.agrees_with(stated));
        } else {
            both.retain(|meaning| meaning.is_possible());
            let fewest = both.iter().map(|meaning| meaning.oddities()).min();
            both.retain(|meaning| Some(meaning.oddities()) == fewest);
        }
        both
    }

    /// Such as `"X" as alive and blanks as dead`.
    pub fn describe(self) -> String {
        let part = |(glyph, state): (Option<Glyph>, &str)| {
            Some(match glyph?.text {
                "" => format!("blanks as {state}"),
                text => format!("{text:?} as {state}"),
            })
        };
        let parts = [(self.alive, "alive"), (self.dead, "dead")].into_iter().filter_map(part);
        Vec::from_iter(parts).join(" and ")
    }

    /// A spreadsheet turns `True` into `TRUE`, so the case does not count.
    fn agrees_with(self, stated: &Reading) -> bool {
        let is = |glyph: Option<Glyph>, mark: &Option<String>| {
            Some(glyph?.text.eq_ignore_ascii_case(mark.as_ref()?.trim()))
        };
        let own = [is(self.alive, &stated.alive), is(self.dead, &stated.dead)];
        own.contains(&Some(true)) && !own.contains(&Some(false))
    }

    fn is_possible(self) -> bool {
        self.alive.is_none_or(|alive| {
            let is_faint = alive.text.chars().all(|c| "-._".contains(c));
            let is_beside_blanks = self.dead.is_some_and(Glyph::is_blank);
            !(is_faint || (is_beside_blanks && custom(alive) == Some(Mark::Dead)))
        })
    }

    fn oddities(self) -> usize {
        usize::from(self.alive.and_then(custom) == Some(Mark::Dead))
            + usize::from(self.dead.and_then(custom) == Some(Mark::Alive))
    }
}

/// What nearly every program means by a glyph. `o`, `x`, `#` and white squares are used for both states.
fn custom(glyph: Glyph) -> Option<Mark> {
    let Some(first) = glyph.text.chars().next() else { return Some(Mark::Dead) };
    let is_one_mark = glyph.text.chars().all(|c| c == first);
    Mark::of_word(glyph.text).or(match first {
        _ if !is_one_mark => None,
        '*' | '1' => Some(Mark::Alive),
        '⬜' | '⚪' => None,
        _ => Mark::of(first).filter(|&mark| mark == Mark::Dead),
    })
}
