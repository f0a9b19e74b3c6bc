//! Drawing the edges of a bounded board, so that its topology can be seen.

use crate::render::palette::Color;
use crate::topology::{Edges, Seam};
use crate::window::area::Area;
use crate::window::paint::Canvas;
use crate::window::paint::theme::{BACKDROP, COOL, FAINT, VIOLET, WARM};

/// The colour of a joined edge, and its arrow: 1 points right or down, and −1 the other way.
type Marking = (Color, i32);

/// A flat edge is solid and a reflecting one double. Edges that are joined are dashed in one colour,
/// with arrows that would lie on each other if the board were folded up.
pub fn draw(canvas: &mut Canvas, edges: Edges, board: Area, view: Area) {
    let mut joined = |markings| draw_joined(canvas, markings, board, view);
    match edges {
        Edges::Torus | Edges::ShiftedTorus(..) => {
            joined([(COOL, 1), (COOL, 1), (VIOLET, 1), (VIOLET, 1)]);
        }
        Edges::Klein(Seam::TopBottom, _) => {
            joined([(COOL, 1), (COOL, -1), (VIOLET, 1), (VIOLET, 1)]);
        }
        Edges::Klein(Seam::LeftRight, _) => {
            joined([(COOL, 1), (COOL, 1), (VIOLET, 1), (VIOLET, -1)]);
        }
        Edges::Cross => joined([(COOL, 1), (COOL, -1), (VIOLET, 1), (VIOLET, -1)]),
        Edges::Sphere => joined([(COOL, 1), (VIOLET, 1), (COOL, 1), (VIOLET, 1)]),
        Edges::Flat => {
            let thickness = canvas.px(4);
            canvas.outline(board.inset(-thickness), thickness, FAINT.mixed(BACKDROP, 0.35));
        }
        Edges::Reflect => {
            let thickness = canvas.px(2);
            canvas.outline(board.inset(-thickness), thickness, WARM);
            canvas.outline(board.inset(-canvas.px(7)), thickness, WARM.mixed(BACKDROP, 0.5));
        }
    }
}

/// The markings are for the top, bottom, left and right.
fn draw_joined(canvas: &mut Canvas, markings: [Marking; 4], board: Area, view: Area) {
    let (thickness, dash) = (canvas.px(2), canvas.px(8));
    let sides = board.inset(-thickness).sides(thickness);
    for (index, (side, (color, way))) in sides.into_iter().zip(markings).enumerate() {
        let visible = side.intersection(view);
        if visible.is_empty() {
            continue;
        }
        let is_horizontal = index < 2;
        let take = if is_horizontal { Area::take_left } else { Area::take_top };
        let mut rest = visible;
        while !rest.is_empty() {
            canvas.fill(take(&mut rest, dash), color);
            take(&mut rest, dash * 2 / 3);
        }
        let direction = if is_horizontal { (0, way) } else { (way, 0) };
        canvas.arrowhead(visible.centre(), direction, canvas.px(7), color);
    }
}
