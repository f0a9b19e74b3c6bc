// Life on a flat board or a torus as students write it, with each of the usual mistakes.

export const MISTAKES = [
    "in_place", "topology", "transposed", "generation", "counted_self", "frozen_border", "row_leak", "rule",
];

// What a program with that mistake makes of `start`. Any other word gives the right program.
fn output(start, generations, mistake) {
    let rows = start.rows;
    let cols = start.cols;
    let is_torus = start.topology == "torus";
    let wraps = is_torus != (mistake == "topology");
    let cells = [];
    cells.pad(rows * cols, 0);
    for cell in start.cells { cells[cell[0] * cols + cell[1]] = 1 }

    if mistake == "generation" { generations += 1 }
    for generation in 0..generations {
        let old = cells;
        for row in 0..rows {
            for col in 0..cols {
                let is_border = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
                if mistake == "frozen_border" && is_border { continue }
                let count = 0;
                for r in row - 1..=row + 1 {
                    for c in col - 1..=col + 1 {
                        if r == row && c == col && mistake != "counted_self" { continue }
                        let index = r * cols + c;
                        if is_torus && mistake == "row_leak" {
                            index = (index + 2 * rows * cols) % (rows * cols);
                        } else if wraps {
                            index = (r + rows) % rows * cols + (c + cols) % cols;
                        } else if index < 0 || index >= rows * cols {
                            continue;
                        } else if (c < 0 || c >= cols) && mistake != "row_leak" {
                            continue;
                        }
                        count += if mistake == "in_place" { cells[index] } else { old[index] };
                    }
                }
                let is_alive = old[row * cols + col] == 1;
                let survives = count == 2 || (count == 4 && mistake == "rule");
                cells[row * cols + col] = if count == 3 || (is_alive && survives) { 1 } else { 0 };
            }
        }
    }

    let is_swapped = mistake == "transposed";
    let result = if is_swapped { board(cols, rows) } else { board(rows, cols) };
    for (state, index) in cells {
        let row = index / cols;
        let col = index % cols;
        if is_swapped { result.set_state(col, row, state) } else { result.set_state(row, col, state) }
    }
    result
}
