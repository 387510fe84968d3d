//! A search's tree, for Graphviz.

use std::io::{self, Write};

use npuzzle_solvers::report::words::escape;
use npuzzle_solvers::{Notation, Shown, Trace, TraceStep};

use super::json::number;
use super::trace::{last_move, truncation};
use super::{Solved, shown};

/// Expanded boards are shaded and numbered, the others dashed, and the solution is bold. Each
/// iteration has a frame.
pub fn write(
    out: &mut impl Write,
    &Solved { puzzle, id, .. }: &Solved,
    trace: &Trace,
    notation: Notation,
) -> io::Result<()> {
    let (mut turns, mut on_path) = (vec![None; trace.nodes.len()], vec![false; trace.nodes.len()]);
    let (mut bounds, mut expansions) = (Vec::new(), 0);
    for step in &trace.steps {
        match *step {
            TraceStep::Iteration { bound, .. } => bounds.push(bound),
            TraceStep::Expand { node, .. } => {
                expansions += 1;
                turns[node] = Some(format!("#{expansions}"));
            }
            TraceStep::Goal { node, .. } => {
                turns[node] = Some("goal".to_owned());
                let parent = |&node: &usize| Some(trace.nodes[node].parent?.0);
                std::iter::successors(Some(node), parent).for_each(|node| on_path[node] = true);
            }
            _ => {}
        }
    }

    let title: Vec<String> = id.map(quoted).into_iter().chain(truncation(trace)).collect();
    writeln!(out, "digraph search {{")?;
    writeln!(
        out,
        "graph [label=\"{}\", labelloc=t, ordering=out, fontname=monospace]",
        title.join("\\n")
    )?;
    writeln!(out, "node [shape=box, fontname=monospace, fillcolor=\"#e4ecf7\"]")?;
    writeln!(out, "edge [fontname=monospace]")?;
    let mut bounds = bounds.into_iter();
    let mut is_framed = false;
    for (index, node) in trace.nodes.iter().enumerate() {
        if let Some(bound) = node.parent.is_none().then(|| bounds.next()).flatten() {
            let end = if std::mem::replace(&mut is_framed, true) { "}\n" } else { "" };
            writeln!(out, "{end}subgraph cluster{index} {{ label=\"bound {}\"", number(bound))?;
        }
        let scores = format!("g={} h={} f={}", node.g, number(node.h), number(node.f));
        let rows =
            shown::rows(Shown::board(puzzle, &node.board)).into_iter().map(|row| quoted(&row));
        let lines = turns[index].clone().into_iter().chain(rows).chain([scores]);
        let label = lines.collect::<Vec<_>>().join("\\n");
        let style = if turns[index].is_some() { "filled" } else { "dashed" };
        let pen = if on_path[index] { 3 } else { 1 };
        writeln!(out, "n{index} [label=\"{label}\", style={style}, penwidth={pen}]")?;
        if let Some(((parent, _), written)) =
            node.parent.zip(last_move(puzzle, trace, index, notation))
        {
            let written = quoted(&written);
            writeln!(out, "n{parent} -> n{index} [label=\" {written}\", penwidth={pen}]")?;
        }
    }
    writeln!(out, "{}}}", if is_framed { "}\n" } else { "" })
}

/// A user's text as the inside of a label, where `\` and `&` would start escapes.
fn quoted(text: &str) -> String {
    escape(text).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
