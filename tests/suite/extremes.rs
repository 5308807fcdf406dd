//! Whatever a program passes to the library, it gets an answer or an error, and never a panic.

use std::collections::BTreeMap;
use std::time::Duration;

use fastrand::Rng;
use flipflop::{Error, Goal, Mode, Pattern, Puzzle, RaceOptions, Recipe, Rules, Solver};

const MODES: [Mode; 5] = [
    Mode::Lit,
    Mode::Unlit,
    Mode::Alternate,
    Mode::AlternateFromLit,
    Mode::AlternateFromUnlit,
];

/// Nearly always a small number, and otherwise a huge one.
fn size(rng: &mut Rng) -> usize {
    if rng.u8(..12) > 0 {
        rng.usize(..7)
    } else {
        [1 << 32, usize::MAX][rng.usize(..2)]
    }
}

fn rules(rng: &mut Rng) -> Result<Rules, Error> {
    let mut rules = Rules::grid(size(rng), size(rng), rng.u8(1..7))?;
    for _ in 0..rng.u8(..4) {
        let cells = Vec::from_iter((0..rng.u8(..3)).map(|_| size(rng)));
        rules = match rng.u8(..8) {
            0 => rules.with_holes(cells)?,
            1 => rules.with_locked(cells)?,
            2 => rules.with_wrap()?,
            3 => rules.with_pattern(Pattern::offsets(
                cells.iter().map(|_| (rng.i8(..).into(), rng.i32(-1..=1))),
            ))?,
            4 => rules.with_buttons(cells.chunks(1).chain([&cells[..]]).map(<[usize]>::to_vec))?,
            5 => rules.with_ignored(cells)?,
            _ => rules.with_mode(MODES[rng.usize(..MODES.len())])?,
        };
    }
    Ok(rules)
}

fn solver(rng: &mut Rng) -> Solver {
    let mut solver = Solver::new()
        .threads(size(rng))
        .time_limit(Duration::from_millis(rng.u64(..4)));
    // Some limits are tiny. None is so large that a huge count could take the machine's memory.
    let bytes = if rng.u8(..3) == 0 {
        size(rng) << rng.u8(..20)
    } else {
        usize::MAX
    };
    solver = solver.memory_limit(bytes.min(1 << 28));
    if rng.u8(..4) == 0 {
        solver = solver.list_optima(size(rng));
    }
    solver.find_nearest(rng.u8(..4) == 0)
}

fn recipe(rules: &Rules, goal: &Goal, rng: &mut Rng) -> Recipe {
    let recipe = Recipe::new(rules.clone(), goal.clone())
        .unwrap()
        .count(size(rng))
        .seed(rng.u64(..));
    let recipe = recipe
        .unique(rng.u8(..4) == 0)
        .distinct_up_to_symmetry(rng.u8(..4) == 0);
    if rng.bool() {
        recipe.moves_between(size(rng) as u64, size(rng) as u64)
    } else {
        recipe
    }
}

fn race_options(rng: &mut Rng) -> RaceOptions {
    let options = RaceOptions::default()
        .state_cap(size(rng))
        .repeats(size(rng))
        .improved(rng.bool());
    options.time_limit([Duration::ZERO, Duration::MAX][rng.usize(..2)])
}

#[test]
fn extreme_arguments_never_panic() {
    let rng = &mut Rng::with_seed(1);
    let mut answers = BTreeMap::new();
    for _ in 0..4000 {
        let Ok(rules) = rules(rng) else { continue };
        let solver = solver(rng);
        let goal = if rng.u8(..3) == 0 {
            Goal::Any
        } else {
            Goal::State(rng.u8(..2))
        };
        let state = |cell| {
            if rules.is_hole(cell) {
                0
            } else {
                rng.u8(..rules.states())
            }
        };
        let board = Vec::from_iter((0..rules.cells()).map(state));
        let puzzle = Puzzle::new(rules.clone(), board, goal.clone()).unwrap();
        let press = (size(rng), if rng.bool() { 1 } else { rng.u8(..) });

        let calls = [
            ("solve", solver.solve(&puzzle).is_ok()),
            (
                "solve with all memory",
                solver
                    .clone()
                    .memory_limit(usize::MAX)
                    .list_optima(1)
                    .solve(&puzzle)
                    .is_ok(),
            ),
            ("check", solver.check(&puzzle, [press]).is_ok()),
            (
                "generate",
                solver.generate(&recipe(&rules, &goal, rng)).is_ok(),
            ),
            ("inspect", solver.inspect(&rules, &goal, size(rng)).is_ok()),
            ("race", solver.race(&puzzle, &race_options(rng)).is_ok()),
        ];
        for (call, is_answered) in calls {
            *answers
                .entry((call, rules.mode() != Mode::Free))
                .or_insert(0) += usize::from(is_answered);
        }
    }

    // An error proves little, so each call must also have got through to its work.
    for call in ["solve", "check", "generate", "inspect"] {
        assert!(answers[&(call, false)] > 100, "{answers:?}");
        assert!(answers[&(call, true)] > 10, "{answers:?}");
    }
    assert!(answers[&("race", false)] > 10, "{answers:?}");
}
