//! Which of the usual mistakes gives a wrong result.
//!
//! Nothing is guessed: each mistake is made on purpose, and counts only if it gives the very same cells.
//! The simplest explanation wins: one mistake, then one with a step too few or too many, then a far rule.

use rayon::prelude::*;

use super::mistakes::{Mistake, Suspect, suspects};
use super::other_rules::{self, LIKELY_CHANGES, under};
use super::program::Array;
use crate::base::control::Control;
use crate::base::english;
use crate::base::error::{Result, bail};
use crate::base::geometry::Rect;
use crate::board::{Board, Notices};
use crate::rule::{Law, Rule};
use crate::topology::{Shape, Topology};

/// The most cell updates of one wrong program, which goes a cell at a time.
const MOST_WORK: u128 = 1 << 28;

pub struct Finding {
    pub mistake: Mistake,
    /// A sentence for the student.
    pub text: String,
}

/// The mistakes that turn `start` into exactly `got` in that many generations. There are none if it is right.
pub fn diagnose(
    start: &Board,
    got: &Board,
    generations: u64,
    control: &Control,
    notices: &mut Notices,
) -> Result<Vec<Finding>> {
    let (start, got) = (&start.unmarked_for("diagnose", control)?, &got.unmarked(control)?);
    let want = start.advanced(generations, control)?;
    if want.same_cells(got, control)? {
        return Ok(Vec::new());
    }
    let array = Array::of(start, area_in_reach(start, got, generations)?, control)?;
    let (suspects, cells) = (suspects(start, array, control)?, got.layers(control)?);
    let counts = [generations.saturating_sub(1), generations, generations + 1];
    let fits = |suspect: &Suspect| {
        let outputs = suspect.outputs(start, &counts, control)?;
        outputs.iter().map(|output| output.same_cells(&cells, control)).collect()
    };
    let fits: Vec<Vec<bool>> = suspects.par_iter().map(fits).collect::<Result<_>>()?;
    let found_at = |index: usize| {
        let fitting = suspects.iter().zip(&fits).filter(|(_, fits)| fits[index]);
        findings_of(fitting.map(|(suspect, _)| suspect).collect(), start.topology())
    };

    let mut findings = found_at(1);
    // Any pattern that dies would otherwise be explained by too many steps.
    let is_empty = got.population() == 0;
    let other_count = other_generation(start, got, generations, control)?;
    if let Some(count) = other_count.filter(|count| !is_empty || count.abs_diff(generations) == 1) {
        let text = format!("This is the board after {}.", wrong_count(count, generations));
        findings.push(Finding { mistake: Mistake::Generation, text });
    }
    let credible = other_rules::credible_changes(start, got, &want, control)?;
    let mut other_rule = |changes| -> Result<_> {
        let rule = other_rules::nearest(start, got, generations, changes, control, notices)?;
        Ok(rule.map(|rule| {
            let (right, departures) = (start.rule(), other_rules::departures(&start.rule(), &rule));
            Finding {
                mistake: Mistake::Rule,
                text: format!("The rule is {rule}, not {right}: {departures}."),
            }
        }))
    };
    // Counting itself is another rule too, which would say the same thing twice.
    if findings.iter().all(|finding| finding.mistake != Mistake::CountedSelf) {
        findings.extend(other_rule(credible.min(LIKELY_CHANGES))?);
    }
    // Many mistakes empty or fill a small board sooner or later, so that is no evidence of two.
    for index in [0, 2].into_iter().filter(|_| !other_rules::is_uniform(start, got)) {
        if findings.is_empty() {
            findings = found_at(index);
            let text = format!("Besides, it takes {}.", wrong_count(counts[index], generations));
            findings.extend(
                (!findings.is_empty()).then_some(Finding { mistake: Mistake::Generation, text }),
            );
        }
    }
    if findings.is_empty() && credible > LIKELY_CHANGES {
        findings.extend(other_rule(credible)?);
    }
    if is_empty {
        findings.iter_mut().for_each(|it| {
            it.text = format!("This is one that would: {}", english::uncapitalized(&it.text))
        });
        let text = "No cell is alive. Many mistakes lead to that, such as looking for the wrong character in the start.";
        findings.insert(0, Finding { mistake: Mistake::Empty, text: text.to_owned() });
    }
    Ok(findings)
}

/// What the commonest form of each mistake makes of the start, on the plane.
pub fn wrong_outputs(
    start: &Board,
    generations: u64,
    control: &Control,
) -> Result<Vec<(Mistake, Board)>> {
    let start = &start.unmarked_for("wrong_outputs", control)?;
    let array = Array::of(start, area_in_reach(start, start, generations)?, control)?;
    let plane = start.reshaped(Shape::Plane, control, &mut Notices::new())?;
    let mut suspects = suspects(start, array, control)?;
    suspects.dedup_by_key(|suspect| suspect.mistake);
    // An aliased grid does no harm until the second step.
    suspects.retain(|suspect| suspect.mistake != Mistake::Aliased || generations > 1);
    let mut outputs = Vec::new();
    for suspect in suspects {
        let cells = suspect.outputs(start, &[generations], control)?.remove(0);
        outputs.push((suspect.mistake, plane.with_cells(cells, control)?));
    }
    outputs.push((Mistake::Generation, start.advanced(generations + 1, control)?));
    if let Law::LifeLike { birth, survival } = start.rule().law() {
        let rule = Rule::life_like(birth, survival ^ 1 << 4);
        outputs.push((Mistake::Rule, under(&rule, start).advanced(generations, control)?));
    }
    Ok(outputs)
}

/// A bounded board, or the part of any other in which something can happen.
fn area_in_reach(start: &Board, got: &Board, generations: u64) -> Result<Rect> {
    let reach = (i128::from(generations) + 1) * i128::from(start.rule().range());
    let area = got.bounds().into_iter().fold(start.extent(), Rect::union).padded(reach);
    let area = area.intersection(start.space().rect());
    let cells = (area.rows as u128).saturating_mul(area.cols as u128);
    if cells.saturating_mul(generations.max(1).into()) > MOST_WORK {
        bail!(
            "{}×{} cells for {} are too many to diagnose: cells times generations may be up to {}",
            area.rows,
            area.cols,
            english::counted(generations, "generation"),
            english::grouped(MOST_WORK)
        );
    }
    Ok(area)
}

/// One finding for each mistake that these suspects make.
fn findings_of(fitting: Vec<&Suspect>, topology: Topology) -> Vec<Finding> {
    let finding = |same: &[&Suspect]| {
        let (mistake, mut text) = (same[0].mistake, same[0].text.clone());
        if mistake == Mistake::Topology {
            let best = same.iter().filter(|it| it.is_second_best == same[0].is_second_best);
            let mut clauses = Vec::from_iter(best.map(|it| &*it.text));
            clauses.dedup();
            let right = match topology {
                Topology::Flat => "cells beyond an edge should be dead".to_owned(),
                Topology::Torus => "all four edges should wrap round".to_owned(),
                other => format!("the topology should be {other}"),
            };
            text = format!("This is the result if {}; but {right}.", clauses.join(", or if "));
        }
        Finding { mistake, text }
    };
    fitting.chunk_by(|a, b| a.mistake == b.mistake).map(finding).collect()
}

/// Of the numbers of steps that give `got`, up to twice as many and a few more, the nearest.
fn other_generation(
    start: &Board,
    got: &Board,
    wanted: u64,
    control: &Control,
) -> Result<Option<u64>> {
    let (mut board, mut nearest) = (start.clone(), None);
    for count in 0..=(2 * wanted + 10).min(board.generations_left()) {
        if nearest.is_some_and(|found: u64| count >= wanted + found.abs_diff(wanted)) {
            break;
        }
        board.advance(count.min(1), control)?;
        if board.population() == got.population() && board.same_cells(got, control)? {
            nearest = Some(count);
        }
    }
    Ok(nearest)
}

/// `9 steps, not 10: 1 too few`.
fn wrong_count(count: u64, wanted: u64) -> String {
    let side = if count < wanted { "few" } else { "many" };
    format!(
        "{}, not {wanted}: {} too {side}",
        english::counted(count, "step"),
        count.abs_diff(wanted)
    )
}
