//! A census as one page: a card for each kind of object, and for each long-lived soup.

use crate::base::control::Control;
use crate::base::english::{grouped, listed};
use crate::base::error::{Result, error};
use crate::base::geometry::Size;
use crate::board::Board;
use crate::census::table::{self, frequency, many};
use crate::census::{Census, Family, Lifetime, Source, Tally};
use crate::format::{Choices, Format, Pattern};
use crate::render::svg;
use crate::report::html::{self, escaped};
use crate::report::output::Output;

const STYLE: &str = include_str!("page.css");

/// The longer side of a picture, and the most that a cell takes of it, in pixels.
const PICTURE: usize = 144;
const LARGEST_CELL: usize = 12;

/// The anchor and the heading of each part of the page, in the order of [`section_of`].
const SECTIONS: [(&str, &str); 4] = [
    ("spaceships", "Spaceships"),
    ("oscillators", "Oscillators"),
    ("growth", "Growth"),
    ("still-lifes", "Still lifes"),
];

fn section_of(tally: &Tally) -> usize {
    match tally.family() {
        Family::Spaceship { .. } => 0,
        Family::Oscillator { .. } => 1,
        Family::Growth => 2,
        Family::StillLife { .. } => 3,
    }
}

pub fn write(census: &Census, out: &mut Output) -> Result<()> {
    let (objects, total, control) = (census.objects(), census.total_objects(), out.control);
    let mut sections = SECTIONS.map(|(anchor, heading)| (anchor, heading, Vec::new()));
    objects.iter().for_each(|&tally| sections[section_of(tally)].2.push(tally));
    let sections = Vec::from_iter(sections.into_iter().filter(|(.., kinds)| !kinds.is_empty()));

    html::begin(&table::title(census), STYLE, out)?;
    out.put(&introduction(census))?;
    out.put("<nav>\n")?;
    for (anchor, heading, kinds) in &sections {
        let found = grouped(kinds.iter().map(|tally| tally.count).sum::<u64>());
        let kinds = many(kinds.len() as u64, "kind");
        out.put(&format!("<a href=\"#{anchor}\">{heading}<b>{kinds}</b>{found} found</a>\n"))?;
    }
    if let Some(longest) = census.longest().first() {
        let time = grouped(longest.settled_at);
        out.put(&format!("<a href=\"#longest\">Longest-lived soup<b>{time}</b>generations</a>\n"))?;
    }
    out.put("</nav>\n")?;
    out.put(&commonest(&objects, total))?;

    let task = control.task(objects.len() as u64, "pictures");
    for (anchor, heading, kinds) in &sections {
        let card = |tally: &&Tally| {
            task.advance(1);
            object_card(tally, total, &census.source, control)
        };
        write_cards(anchor, heading, kinds.iter().map(card), out)?;
    }
    if !census.longest().is_empty() {
        let cards = census.longest().iter().map(|soup| soup_card(soup, &census.source, control));
        write_cards("longest", "Longest-lived soups", cards, out)?;
    }
    html::end(out)
}

/// What was run, and how a reader can make any of the soups again.
fn introduction(census: &Census) -> String {
    let Source { root, symmetry, rule, .. } = &census.source;
    let options = format!("#{{symmetry: \"{symmetry}\", rule: {:?}}}", rule.to_string());
    let recipe = format!("load(soup({root:?}, number, {options}))");
    let mut text = format!(
        "<p>Root <code>{}</code>, {}: {} of {}. A frequency is a share of all those objects. \
         In lifelab, <code>{}</code> makes a soup from its number.</p>\n",
        escaped(root),
        census.soups(),
        many(census.total_objects(), "object"),
        many(census.objects().len() as u64, "kind"),
        escaped(&recipe),
    );
    for (label, soups) in [
        ("Unsettled, and so not counted", table::unsettled(census)),
        ("Planned, but not run", census.missing()),
    ] {
        if !soups.is_empty() {
            text += &format!("<p class=\"caveat\">{label}: {soups}.</p>\n");
        }
    }
    text.extend(table::limits(census).map(|line| format!("<p class=\"caveat\">{line}.</p>\n")));
    text
}

/// A bar for each of the first few objects.
fn commonest(objects: &[&Tally], total: u64) -> String {
    const BARS: usize = 8;
    let Some(first) = objects.first() else { return String::new() };
    let bars = objects.iter().take(BARS).map(|tally| {
        format!(
            "<tr><td>{}</td><td class=\"number\">{}</td><td class=\"number\">{}</td>\
             <td><div style=\"width: {:.1}%\"></div></td></tr>\n",
            escaped(&tally.name),
            grouped(tally.count),
            frequency(tally.count, total),
            100.0 * tally.count as f64 / first.count as f64
        )
    });
    format!("<h2>Commonest</h2>\n<table class=\"bars\">\n{}</table>\n", String::from_iter(bars))
}

fn write_cards(
    anchor: &str,
    heading: &str,
    cards: impl Iterator<Item = Result<String>>,
    out: &mut Output,
) -> Result<()> {
    out.put(&format!("<h2 id=\"{anchor}\">{heading}</h2>\n<div class=\"cards\">\n"))?;
    for card in cards {
        out.put(&format!("<article>\n{}</article>\n", card?))?;
    }
    out.put("</div>\n")
}

fn object_card(tally: &Tally, total: u64, source: &Source, control: &Control) -> Result<String> {
    let soup = source.soup(tally.samples[0], control)?;
    let about = match tally.family() {
        Family::StillLife { cells } => many(cells, "cell"),
        Family::Oscillator { period } | Family::Spaceship { period } => format!("period {period}"),
        Family::Growth => "shown by its soup".to_owned(),
    };
    let shown = match tally.is_spelled_out() {
        false => soup.clone(),
        true => object(&tally.apgcode, source, control)?,
    };
    let (heading, about) = match tally.common_name() {
        Some(name) => (escaped(name), format!("<p class=\"faint\">{about}</p>\n")),
        None => (about, String::new()),
    };
    Ok(format!(
        "{}<h3>{heading}</h3>\n{about}<p><b>{}</b> <span class=\"faint\">· {}</span></p>\n\
         <code>{}</code>\n{}",
        picture(&shown),
        grouped(tally.count),
        frequency(tally.count, total),
        escaped(&tally.apgcode),
        samples(&tally.samples, &soup, control)?
    ))
}

fn soup_card(lifetime: &Lifetime, source: &Source, control: &Control) -> Result<String> {
    let soup = source.soup(lifetime.index, control)?;
    Ok(format!(
        "{}<h3>{}</h3>\n{}",
        picture(&soup),
        many(lifetime.settled_at, "generation"),
        samples(&[lifetime.index], &soup, control)?
    ))
}

fn object(apgcode: &str, source: &Source, control: &Control) -> Result<Board> {
    let choices = Choices { rule: Some(source.rule.clone()), ..Choices::default() };
    let board = Pattern::parse(apgcode, None, control)
        .and_then(|pattern| pattern.placed(choices, Size::DEFAULT, control, &mut Vec::new()));
    control.check()?;
    board.map_err(|cause| error!("cannot draw {apgcode}: {cause}"))
}

fn picture(board: &Board) -> String {
    // A picture has a margin of two cells.
    let cells = board.extent().padded(2);
    let side = (cells.rows.max(cells.cols) as usize).saturating_mul(LARGEST_CELL).min(PICTURE);
    format!("<figure>{}</figure>\n", svg::board(board, side))
}

/// Opens to show the indices, and the first of those soups as RLE, which one click selects.
fn samples(indices: &[u64], first: &Board, control: &Control) -> Result<String> {
    let rle = Format::Rle.to_text(first, control)?;
    // The cells are enough: the place is of no interest, and a rule file would be on every card.
    let lines = rle.lines().skip_while(|line| line.starts_with('#'));
    let rle = Vec::from_iter(lines.take_while(|line| !line.starts_with('@'))).join("\n");
    let (more, others) = match &indices[1..] {
        [] => Default::default(),
        rest => {
            (", …", format!("<p>Also in {}</p>\n", listed(rest.iter().map(u64::to_string), "and")))
        }
    };
    Ok(format!(
        "<details><summary>soup {}{more}</summary>\n<pre>{}</pre>\n{others}</details>\n",
        indices[0],
        escaped(&rle)
    ))
}
