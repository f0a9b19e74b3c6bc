//! `lifelab report`.

use super::args::{ReportArgs, output_file, shapes, wrong_usage};
use crate::base::control::Control;
use crate::base::error::Result;
use crate::base::geometry::Size;
use crate::base::json::check_holds_no_work;
use crate::board::{Board, Notices};
use crate::format::Pattern;
use crate::report::{Item, Observation, Report, ReportFormat, report_as_markdown, save_report};
use crate::rule::{Rule, RuleSearch};
use crate::script::Lab;
use crate::session::BoardWithPast;
use crate::topology::{Edges, Grid, Shape, Topology};

pub fn run(args: &ReportArgs, lab: &Lab) -> anyhow::Result<()> {
    if let Some(stray) = stray_topology(args, lab.control()) {
        wrong_usage(format!(
            "`--topology` takes its names with commas and no spaces, as in flat,torus; the space {stray} ends the list"
        ));
    }
    let shapes = shapes(&args.topology).unwrap_or_else(|error| wrong_usage(error));
    let output = output_file(&args.output);
    if let Some(Err(error)) = output.map(ReportFormat::of_path) {
        wrong_usage(error);
    }
    let find = |name: &String| Rule::find(name, &RuleSearch::default(), lab.control());
    let rule = args.rule.as_ref().map(find).transpose().unwrap_or_else(|error| wrong_usage(error));
    // Saving would refuse too, but only after all the work.
    output.map(check_holds_no_work).transpose()?;
    let report = lab.console.working(|| observe(args, &shapes, rule, lab))?;
    lab.has_failed.set(report.items().iter().any(|item| matches!(item, Item::Failure { .. })));
    lab.noting(|notices| match output {
        Some(path) => save_report(&report, path, lab.control(), notices),
        None => lab.write(&report_as_markdown(&report, lab.control())?),
    })?;
    Ok(())
}

/// Where a space has cut the list of topologies, so that its rest was taken for patterns.
fn stray_topology(args: &ReportArgs, control: &Control) -> Option<String> {
    let is_stray = |source: &&String| {
        source.trim_matches(',').split(',').all(|name| name.parse::<Topology>().is_ok())
            && Pattern::open(source, control).is_err()
    };
    let cut = args.topology.iter().find(|list| list.ends_with(','));
    let stray = args.patterns.iter().filter(|_| !args.topology.is_empty()).find(is_stray);
    cut.map(|list| format!("after {list:?}")).or(stray.map(|name| format!("before {name:?}")))
}

/// Fails only if it is interrupted, or the report outgrows the budget.
fn observe(args: &ReportArgs, shapes: &[Shape], rule: Option<Rule>, lab: &Lab) -> Result<Report> {
    let control = lab.control();
    let task = control.task(args.patterns.len() as u64, "patterns");
    let shapes =
        if shapes.is_empty() { vec![None] } else { shapes.iter().copied().map(Some).collect() };
    let mut report = Report::new(args.title.clone());
    report.author = args.author.clone();
    for source in &args.patterns {
        let mut notices = Notices::new();
        let trials = match Pattern::open(source, control) {
            Err(error) => vec![(None, Err(error))],
            Ok(pattern) => Vec::from_iter(shapes.iter().map(|&shape| {
                let pattern =
                    Pattern { rule: rule.clone().or(pattern.rule.clone()), ..pattern.clone() };
                let board = placed(pattern, shape, args.size, control, &mut notices);
                (
                    shape,
                    board.and_then(|board| {
                        Observation::new(source.clone(), board, args.max_generations, control)
                    }),
                )
            })),
        };
        control.check()?;
        notices.sort();
        notices.dedup();
        for notice in notices {
            lab.console.notice(&format!("{source}: {notice}"));
        }
        for (shape, trial) in trials {
            let item = trial.map_or_else(
                |error| {
                    lab.console.error(&error.to_string());
                    let topology =
                        shape.map_or(String::new(), |shape| shape.topology().to_string());
                    Item::Failure { label: source.clone(), topology, error: error.to_string() }
                },
                |observation| Item::Observation(Box::new(observation)),
            );
            report.add(item, control)?;
        }
        task.advance(1);
    }
    Ok(report)
}

/// As `load` places it, except that here what is asked for wins over what is stated. A grid in
/// `shape` keeps its own size.
fn placed(
    mut pattern: Pattern,
    shape: Option<Shape>,
    size: Option<Size>,
    control: &Control,
    notices: &mut Notices,
) -> Result<Board> {
    let mut board = BoardWithPast::default();
    let stated = pattern.shape.and_then(Shape::edges).unwrap_or(Edges::Flat);
    if let Some(shape) = shape.or(size.map(|_| Shape::Edges(stated))) {
        // Only a pattern that states a grid keeps its place on it; any other is centred.
        let is_placed = pattern.shape.and_then(Shape::size).is_some();
        pattern.size = size.filter(|_| matches!(shape, Shape::Edges(_)));
        let size = size.filter(|_| is_placed).or(pattern.shape.and_then(Shape::size));
        pattern.shape = match (shape, size) {
            (Shape::Edges(edges), Some(size)) => Some(Shape::Grid(Grid::new(size, edges)?)),
            _ => None,
        };
        board.set_shape(shape, control, notices)?;
    }
    board.load(pattern, control, notices)?;
    Ok(board.present().clone())
}
