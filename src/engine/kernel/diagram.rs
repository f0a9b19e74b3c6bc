//! Any table over the 3×3 square as a binary decision diagram, for when each of the nine cells is a vector.

use super::vector::Vector;

/// No function of nine bits needs more, with the two constants.
const MOST_NODES: usize = 256;

/// Nodes 0 and 1 are the constants. Each of the others picks one of two earlier nodes.
pub struct Diagram {
    choices: Vec<Choice>,
    answer: u8,
}

#[derive(Clone, Copy, PartialEq)]
struct Choice {
    cell: u8,
    if_dead: u8,
    if_alive: u8,
}

impl Diagram {
    /// Bit n of an index into the table is cell n.
    pub fn new(table: &[bool; 512]) -> Self {
        let (mut choices, mut nodes) = (Vec::new(), Vec::from_iter(table.map(u8::from)));
        for cell in 0..9 {
            let node_for = |&[if_dead, if_alive]: &[u8; 2]| {
                if if_dead == if_alive {
                    return if_dead;
                }
                let choice = Choice { cell, if_dead, if_alive };
                let index =
                    choices.iter().position(|&known| known == choice).unwrap_or_else(|| {
                        choices.push(choice);
                        choices.len() - 1
                    });
                2 + index as u8
            };
            nodes = nodes.as_chunks().0.iter().map(node_for).collect();
        }
        Self { choices, answer: nodes[0] }
    }

    #[inline(always)]
    pub fn scratch<V: Vector>() -> [V; MOST_NODES] {
        let mut nodes = [V::splat(0); MOST_NODES];
        nodes[1] = V::splat(u64::MAX);
        nodes
    }

    #[inline(always)]
    pub fn next<V: Vector>(&self, square: &[V; 9], nodes: &mut [V; MOST_NODES]) -> V {
        for (Choice { cell, if_dead, if_alive }, node) in self.choices.iter().zip(2..MOST_NODES) {
            let [if_dead, if_alive] = [nodes[usize::from(*if_dead)], nodes[usize::from(*if_alive)]];
            nodes[node] = square[usize::from(*cell)].select(if_alive, if_dead);
        }
        nodes[usize::from(self.answer)]
    }
}
