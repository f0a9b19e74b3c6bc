//! Reports as one HTML file that needs nothing else.

use super::Table;
use super::document::Block;
use super::table::cell_text;
use crate::error::Result;
use crate::render::svg;
use crate::words;

const STYLE: &str = include_str!("style.css");

pub fn write(title: &str, blocks: &[Block]) -> Result<String> {
    let (title, body) = (escaped(title), all(blocks)?);
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n<h1>{title}</h1>\n{body}</body>\n</html>\n"
    ))
}

fn all(blocks: &[Block]) -> Result<String> {
    blocks.iter().map(block).collect()
}

fn block(block: &Block) -> Result<String> {
    let figure = |svg: String, caption: &str| {
        format!("<figure>\n{svg}<figcaption>{}</figcaption>\n</figure>\n", escaped(caption))
    };
    Ok(match block {
        Block::Section(heading, blocks) => {
            format!("<section>\n<h2>{}</h2>\n{}</section>\n", escaped(heading), all(blocks)?)
        }
        Block::Paragraph(text) => format!("<p>{}</p>\n", escaped(text)),
        Block::Problem(text) => format!("<p class=\"problem\">{}</p>\n", escaped(text)),
        Block::Table(table) => self::table(table),
        Block::Chart(chart) => format!("<figure>\n{}</figure>\n", chart.svg(760, 380)?),
        Block::Story(boards, populations) => {
            let boards = String::from_iter(
                boards.iter().map(|(caption, board)| figure(svg::board(board, 260), caption)),
            );
            format!(
                "<div class=\"story\">\n{boards}{}</div>\n",
                figure(populations.svg(420, 260)?, "Population by generation")
            )
        }
    })
}

fn table(table: &Table) -> String {
    let classes = Vec::from_iter(
        (0..table.columns.len())
            .map(|column| if table.is_numeric(column) { " class=\"number\"" } else { "" }),
    );
    let row = |tag: &str, texts: Vec<String>| {
        let is_problem =
            texts.iter().any(|text| text == "error" || text == super::document::verdict(false));
        let cells = texts.iter().zip(&classes).map(|(text, &class)| {
            let class = if text.len() > 24 { " class=\"long\"" } else { class };
            format!("<{tag}{class}>{}</{tag}>", escaped(text))
        });
        format!(
            "<tr{}>{}</tr>\n",
            if is_problem && tag == "td" { " class=\"problem\"" } else { "" },
            String::from_iter(cells)
        )
    };
    let body = String::from_iter(
        table.rows.iter().map(|values| row("td", values.iter().map(cell_text).collect())),
    );
    format!(
        "<div class=\"table\"><table>\n<thead>{}</thead>\n<tbody>\n{body}</tbody>\n</table></div>\n",
        row("th", table.columns.clone())
    )
}

fn escaped(text: &str) -> String {
    words::printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}
