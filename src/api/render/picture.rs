//! A solve answer as a picture for a terminal.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use crate::api::answer::{SolveAnswer, Status, Stopped};
use crate::api::request::ParsedPuzzle;

/// Wider boards stand above their presses, and have no spaces between cells.
const MOST_BESIDE: usize = 24;

const PALETTE: [AnsiColor; 6] =
    [AnsiColor::Red, AnsiColor::Green, AnsiColor::BrightBlue, AnsiColor::Magenta, AnsiColor::Cyan, AnsiColor::Yellow];

pub fn picture(parsed: &ParsedPuzzle, answer: &SolveAnswer, coloured: bool, out: &mut impl Write) -> io::Result<()> {
    let rules = parsed.puzzle.rules();
    let styled = |style: Style| if coloured { style } else { Style::new() };
    let (bold, dim) = (styled(Style::new().bold()), styled(Style::new().dimmed()));
    writeln!(out, "{bold}{}{bold:#}", headline(answer))?;

    let beside = rules.cols() <= MOST_BESIDE;
    let gap = if beside { " " } else { parsed.alphabet.gap() };
    let symbols = Vec::from_iter((0..rules.states()).map(|state| parsed.alphabet.symbol(state)));
    let widest = symbols.iter().map(|symbol| symbol.chars().count()).max().unwrap_or(1);
    let line = |cells: &mut dyn Iterator<Item = (Style, String)>| {
        Vec::from_iter(cells.map(|(style, symbol)| format!("{style}{symbol}{style:#}"))).join(gap)
    };
    let state_style = |state: u8| match (rules.states(), state) {
        (2, 0) => dim,
        (2, _) => styled(AnsiColor::BrightYellow.on_default()),
        _ => styled(PALETTE[usize::from(state) % PALETTE.len()].on_default()),
    };
    let board = parsed.puzzle.board().chunks(rules.cols()).enumerate().map(|(row, states)| {
        line(&mut states.iter().enumerate().map(|(col, &state)| match rules.is_hole(row * rules.cols() + col) {
            true => (dim, format!("{:>widest$}", "_")),
            false => (state_style(state), format!("{:>widest$}", symbols[usize::from(state)])),
        }))
    });
    let (title, digits) = match (&answer.grid, &answer.certificate) {
        (Some(grid), _) if rules.buttons_on_cells() => ("Presses", Vec::from_iter(grid.rows())),
        (_, Some(weights)) => ("Weights", Vec::from_iter(weights.rows())),
        _ => ("", Vec::new()),
    };
    let mut overlay = digits.iter().enumerate().map(|(row, digits)| {
        line(&mut digits.chars().enumerate().map(|(col, digit)| match digit {
            _ if rules.is_hole(row * rules.cols() + col) => (dim, "_".into()),
            '0' => (dim, ".".into()),
            _ => (bold, digit.into()),
        }))
    });

    if beside && !digits.is_empty() {
        let (drawn, width) = ((widest + 1) * rules.cols() - 1, ((widest + 1) * rules.cols() + 3).max(9));
        writeln!(out, "\n{:width$}{title}", "Board")?;
        return board
            .zip(overlay)
            .try_for_each(|(left, right)| writeln!(out, "{left}{}{right}", " ".repeat(width - drawn)));
    }
    writeln!(out, "\nBoard")?;
    { board }.try_for_each(|row| writeln!(out, "{row}"))?;
    if !digits.is_empty() {
        writeln!(out, "\n{title}")?;
        overlay.try_for_each(|row| writeln!(out, "{row}"))?;
    } else if let Some(grid) = &answer.grid {
        writeln!(out, "\nPresses")?;
        let mut pressed = grid
            .rows()
            .flat_map(str::chars)
            .filter_map(|digit| digit.to_digit(16))
            .enumerate()
            .filter(|&(_, times)| times > 0);
        pressed.try_for_each(|(button, times)| writeln!(out, "button {button} × {times}"))?;
    }
    Ok(())
}

pub(super) fn headline(answer: &SolveAnswer) -> String {
    let goal = match answer.goal.as_str() {
        "board" => "reach the goal board".into(),
        "any" => "make every cell alike".into(),
        state => format!("turn every cell {state}"),
    };
    let moves = answer.moves.unwrap_or(0);
    let presses = if moves == 1 { "press" } else { "presses" };
    let cause = match answer.stopped {
        Some(Stopped::Memory) => "memory ran out",
        Some(Stopped::Shutdown) => "it was stopped",
        _ => "time ran out",
    };
    match answer.status {
        Status::Optimal => format!("optimal: {moves} {presses} to {goal}, the proven minimum"),
        Status::Feasible => {
            let bound = answer.lower_bound.unwrap_or(0);
            format!(
                "feasible: {moves} {presses} to {goal}; {cause} before the proof, and the minimum is at least {bound}"
            )
        }
        Status::Unsolvable if answer.certificate.is_some() => format!(
            "unsolvable: no presses {goal}\nNo press changes the weighted sum of the cells mod {}, and the goal's sum differs.",
            answer.states
        ),
        Status::Unsolvable => format!("unsolvable: no presses {goal}"),
        Status::Unknown => format!("unknown: {cause} before any answer"),
    }
}
