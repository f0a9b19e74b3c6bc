//! Golly's macrocell format: a quadtree, one distinct node a line, numbered from 1, the root last.
//!
//! A line is an 8×8 square in `.`, `*` and `$`, or `level nw ne sw se` with the numbers of earlier
//! lines and 0 for an empty quarter. Multi-state files go down to level 1, where the numbers are states.

use rustc_hash::FxHashMap;

use super::output::Output;
use super::pattern::Pattern;
use super::preamble::{self, Preamble};
use crate::board::Board;
use crate::budget::Rank;
use crate::control::Control;
use crate::engine::{Frame, Leaf, Node, Quadtree};
use crate::error::{Result, bail, error};
use crate::text::{Text, excerpt};

/// A root of this level already spans more than the plane.
const MAX_LEVEL: u32 = 66;

/// Where Golly puts a root.
fn frame(level: u32) -> Frame {
    let half = 1 << (level - 1);
    Frame { top: 1 - half, left: -half, level }
}

enum Square {
    /// Smaller than a leaf.
    Small([u16; 16]),
    Large(Node),
}

struct Line {
    level: u32,
    square: Square,
}

pub fn read(text: Text, control: &Control) -> Result<Pattern> {
    let mut preamble = Preamble::default();
    let mut nodes: Vec<Line> = Vec::new();
    let mut used = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()).skip(1) {
        if let Some(rule) = preamble::stated_rule(line) {
            preamble.read_rule(text, rule)?;
        } else if let Some(generation) = preamble::after_tag(line, "#G") {
            preamble.pattern.generation = text.generation(generation.trim())?;
        } else if line.starts_with("#FRAME") {
            return Err(
                text.blame(line, error!("a macrocell file with a timeline is not supported"))
            );
        } else if line.starts_with('#') {
            preamble.read_comment(line);
        } else {
            control.check()?;
            control.afford(nodes.len() as u128 * Node::ENTRY_BYTES, "this pattern")?;
            nodes.push(match line.starts_with(['.', '*', '$']) {
                true => read_picture(text, line)?,
                false => read_branch(line, &nodes, &mut used, &preamble)
                    .map_err(|error| text.blame(line, error))?,
            });
            used.push(false);
        }
    }
    if used.iter().filter(|&&used| !used).count() > 1 {
        preamble.pattern.notices.push(
            "some nodes are not part of the last, so the file may have been cut short".to_owned(),
        );
    }
    if let Some(Line { level, square }) = nodes.pop() {
        let root = match square {
            Square::Large(node) => node,
            Square::Small(rows) => Node::leaf(Leaf(std::array::from_fn(|row| {
                rows.get(row).map_or(0, |&bits| bits.into())
            }))),
        };
        preamble.pattern.cells =
            Quadtree { root, frame: Frame { level: level.max(Leaf::LEVEL), ..frame(level) } }
                .into();
    }
    preamble.finish()
}

fn read_picture(text: Text, line: &str) -> Result<Line> {
    let (mut rows, mut row, mut col) = ([0; 16], 0, 0);
    for (at, mark) in line.char_indices() {
        match mark {
            '$' => (row, col) = (row + 1, 0),
            '.' | '*' if row < 8 && col < 8 => {
                rows[row] |= u16::from(mark == '*') << col;
                col += 1;
            }
            _ => {
                return Err(text.blame(
                    &line[at..],
                    error!("{mark:?} does not fit in a square of 8×8 `.` and `*`"),
                ));
            }
        }
    }
    Ok(Line { level: 3, square: Square::Small(rows) })
}

fn read_branch(line: &str, nodes: &[Line], used: &mut [bool], preamble: &Preamble) -> Result<Line> {
    let mut fields = line.split_ascii_whitespace().map(|field| field.parse::<u32>().ok());
    let [Some(Some(level)), Some(Some(nw)), Some(Some(ne)), Some(Some(sw)), Some(Some(se)), None] =
        [(); 6].map(|()| fields.next())
    else {
        bail!("expected a level and four node numbers, not {:?}", excerpt(line));
    };
    if !(1..=MAX_LEVEL).contains(&level) {
        bail!("a node of level {level} is past the limit of ±2^62 for rows and columns");
    }
    let (mut rows, mut quarters) = (Leaf::EMPTY, <[Node; 4]>::default());
    for (index, number) in
        [nw, ne, sw, se].into_iter().enumerate().filter(|&(_, number)| number != 0)
    {
        if level == 1 {
            rows.0[index / 2] |= u32::from(preamble.is_alive(number.into())?) << (index % 2);
            continue;
        }
        match nodes.get(number as usize - 1) {
            None => bail!(
                "node {} refers to node {number}, which does not come before it",
                nodes.len() + 1
            ),
            Some(node) if node.level + 1 != level => {
                bail!(
                    "a node of level {level} cannot be made of node {number}, of level {}",
                    node.level
                )
            }
            Some(Line { square: Square::Large(node), .. }) => quarters[index] = node.clone(),
            Some(Line { square: Square::Small(small), .. }) => {
                let half = 1 << (level - 1);
                for (row, &bits) in rows.0[index / 2 * half..].iter_mut().zip(&small[..half]) {
                    *row |= u32::from(bits) << (index % 2 * half);
                }
            }
        }
        used[number as usize - 1] = true;
    }
    let square = match level {
        ..Leaf::LEVEL => Square::Small(std::array::from_fn(|row| rows.0[row] as u16)),
        Leaf::LEVEL => Square::Large(Node::leaf(rows)),
        _ => Square::Large(Node::branch(quarters)),
    };
    Ok(Line { level, square })
}

pub fn write(board: &Board, tree: &Quadtree, out: &mut Output, control: &Control) -> Result<()> {
    out.line("[M2] (lifelab)")?;
    out.line(format!("#R {}", preamble::rule_with_grid(board)))?;
    if board.generation() > 0 {
        out.line(format!("#G {}", board.generation()))?;
    }
    preamble::write_comments(board, out)?;

    let (origin_row, origin_col) = preamble::golly_origin(board.grid());
    let tree = tree.shifted(-origin_row, -origin_col);
    let bounds = tree.bounds().unwrap_or_default();
    let level = (Leaf::LEVEL..MAX_LEVEL)
        .find(|&level| frame(level).rect().encloses(bounds))
        .unwrap_or(MAX_LEVEL);
    let root = tree.reframed(frame(level), control)?.root;
    Writer {
        out,
        control,
        by_content: FxHashMap::default(),
        by_address: FxHashMap::default(),
        lines: 0,
    }
    .node(&root, level)?;
    Ok(())
}

#[derive(PartialEq, Eq, Hash)]
enum Content {
    Picture([u8; 8]),
    Branch(u32, [u32; 4]),
}

/// Each method returns the number of the line that stands for its square.
struct Writer<'a, 'b> {
    out: &'a mut Output<'b>,
    control: &'a Control,
    /// Emptied when it has no room to grow, which only makes the file longer.
    by_content: FxHashMap<Content, u32>,
    by_address: FxHashMap<usize, u32>,
    lines: u32,
}

impl Writer<'_, '_> {
    fn node(&mut self, node: &Node, level: u32) -> Result<u32> {
        if let Some(&number) = self.by_address.get(&node.address()) {
            return Ok(number);
        }
        self.control.check()?;
        let number = match node {
            Node::Empty => 0,
            Node::Leaf(leaf) => self.part_of_leaf(leaf, 0, 0, level)?,
            Node::Branch(_) => {
                self.branch(level, |writer, index| writer.node(node.quarter(index), level - 1))?
            }
        };
        if node.is_shared() {
            self.by_address.insert(node.address(), number);
        }
        Ok(number)
    }

    fn part_of_leaf(&mut self, leaf: &Leaf, top: usize, left: usize, level: u32) -> Result<u32> {
        if level == 3 {
            return self.line(Content::Picture(std::array::from_fn(|row| {
                (leaf.0[top + row] >> left) as u8
            })));
        }
        let half = 1 << (level - 1);
        self.branch(level, |writer, index| {
            writer.part_of_leaf(leaf, top + index / 2 * half, left + index % 2 * half, level - 1)
        })
    }

    fn branch(
        &mut self,
        level: u32,
        quarter: impl Fn(&mut Self, usize) -> Result<u32>,
    ) -> Result<u32> {
        let quarters = [quarter(self, 0)?, quarter(self, 1)?, quarter(self, 2)?, quarter(self, 3)?];
        self.line(Content::Branch(level, quarters))
    }

    fn line(&mut self, content: Content) -> Result<u32> {
        if let Some(&number) = self.by_content.get(&content) {
            return Ok(number);
        }
        match content {
            Content::Picture([0, 0, 0, 0, 0, 0, 0, 0]) | Content::Branch(_, [0, 0, 0, 0]) => {
                return Ok(0);
            }
            Content::Branch(level, [nw, ne, sw, se]) => {
                self.out.line(format!("{level} {nw} {ne} {sw} {se}"))?
            }
            Content::Picture(rows) => {
                let used = rows.iter().rposition(|&bits| bits != 0).map_or(0, |last| last + 1);
                let marks = |bits: u8| {
                    (0..8 - bits.leading_zeros())
                        .map(move |col| b".*"[usize::from(bits >> col & 1)])
                };
                self.out.line(Vec::from_iter(
                    rows[..used].iter().flat_map(|&bits| marks(bits).chain(*b"$")),
                ))?;
            }
        }
        let is_full = self.by_content.len() == self.by_content.capacity();
        let bytes_when_grown = 2 * self.by_content.capacity() * size_of::<(Content, u32)>();
        if is_full && !self.control.make_room(bytes_when_grown as u128, Rank::Cache) {
            self.by_content.clear();
        }
        self.lines += 1;
        self.by_content.insert(content, self.lines);
        Ok(self.lines)
    }
}
