//! What each method's work costs. Its estimates are made of these, and the schedule goes by those.
//!
//! Times are nanoseconds on one thread, as measured on a server core with AVX2. A wrong one costs
//! time, and never a right answer. `flipflop solve --explain` sets each estimate beside the time that
//! its step took.

/// One piece of work that threads share. It bounds how long a helper keeps a core from a new job.
pub const PIECE_NS: f64 = 200_000.0;

// Gray code

/// A step of the Gray code, beside its pass over the presses.
pub const GRAY_STEP_NS: f64 = 3.0;

// Transform

/// Setting a transform up, and each button of its signal.
pub const TRANSFORM_SETUP_NS: f64 = 15_000.0;
pub const SIGNAL_BUTTON_NS: f64 = 30.0;

/// Laying out one phase of a term.
pub const LAYOUT_TERM_NS: f64 = 60.0;

/// One block of a transform, which adds so many `patterns` into its `vectors` and then takes so
/// many `stages`.
pub fn block_ns(states: u8, patterns: usize, vectors: usize, stages: usize) -> f64 {
    /// Starting a block.
    const BLOCK_NS: f64 = 100.0;
    /// Writing a vector and comparing it, beside its stages.
    const VECTOR_NS: f64 = 2.0;
    /// The vectors that stay in the level-1 cache.
    const CACHED_VECTORS: usize = 800;
    /// How many times as long a vector takes in a block that is larger.
    const BEYOND_CACHE: f64 = 1.6;

    let pattern_ns = match states {
        2 => 0.5,
        3 => 0.4,
        _ => 1.0,
    };
    let stage_ns = match states {
        2 => 0.3,
        3 => 0.6,
        _ => 0.3 * f64::from(states),
    };
    let mut vector_ns = VECTOR_NS + stage_ns * stages as f64;
    if vectors > CACHED_VECTORS {
        vector_ns *= BEYOND_CACHE;
    }
    BLOCK_NS + patterns as f64 * pattern_ns + vectors as f64 * vector_ns
}

// Quarters

/// Setting quarters up, and each term of a class.
pub const QUARTERS_SETUP_NS: f64 = 350_000.0;
pub const CLASS_TERM_NS: f64 = 400.0;
/// Finding the classes, for each pair of buttons that share a cell.
pub const LINK_NS: f64 = 5.0;
/// The pair walk, for each view of a class.
pub const WALK_VIEW_NS: f64 = 0.6;
/// Putting a view in its list, and in the filters.
pub const LISTED_VIEW_NS: f64 = 50.0;
pub const SIEVED_VIEW_NS: f64 = 20.0;
/// Dismissing a pair by a filter.
pub const PAIR_NS: f64 = 1.0;
/// Scoring a view exactly, and each word of its tables.
pub const SCORE_NS: f64 = 20.0;
pub const SCORE_WORD_NS: f64 = 0.3;

// Elimination

/// Thinning a basis and laying it out, and each pair of its generators.
pub const THIN_SETUP_NS: f64 = 20_000.0;
pub const THIN_PAIR_NS: f64 = 100.0;
/// Trying one sum of a pair, as often as it comes up, takes as long as so many passes over it.
pub const THIN_PASSES: f64 = 10.0;
/// Looking for triangles, for each pair of buttons in each step.
pub const SHORTEN_PAIR_NS: f64 = 2.0;
/// In an elimination: entering a button in its leaf, a bucket, a look-up, and each vector that it
/// reads.
pub const LEAF_SETUP_NS: f64 = 200.0;
pub const BUCKET_NS: f64 = 20.0;
pub const LOOKUP_NS: f64 = 1.0;
pub const CHUNK_NS: f64 = 0.6;

// Sweep

/// Trying one order for a sweep, for each entry of the rules.
pub const ORDER_ENTRY_NS: f64 = 100.0;
/// Within such a try: choosing the next button, and each cell of a candidate that it looks at.
pub const CHOICE_NS: usize = 100;
pub const CANDIDATE_CELL_NS: usize = 2;
/// A try that is shorter than this never yields, however far it overruns its estimate.
pub const BRIEF_TRY_NS: f64 = 5e6;
/// A sweep's stage, and each entry that it writes.
pub const SWEEP_STAGE_NS: f64 = 1000.0;
pub const SWEEP_ENTRY_NS: f64 = 0.8;
/// Each entry of its tables beyond these many is new memory, which the system must map.
pub const WARM_ENTRIES: f64 = 1e6;
pub const FRESH_ENTRY_NS: f64 = 1.5;

// Matching

/// For each wrong cell of a matching: each edge of the graph, and each other wrong cell.
pub const MATCHING_EDGE_NS: f64 = 5.0;
pub const MATCHING_PAIR_NS: f64 = 20.0;

// Branch and bound

/// In the simplex method: passing one row or column of the tableau, and adding one block of rates.
pub const TABLEAU_LINE_NS: f64 = 4.0;
pub const RATE_BLOCK_NS: f64 = 3.0;
/// Trying one equation for a cut, and handling one term of a constraint.
pub const EQUATION_NS: f64 = 100.0;
pub const TERM_NS: f64 = 3.0;
/// A step is never shorter than the first of these, and never so long that others lack their turns.
pub const SHORTEST_STEP_NS: f64 = 100e3;
pub const LONGEST_STEP_NS: f64 = 2e6;

// Information sets

/// Finding the buttons that a word of the kernel changes.
pub const SUPPORT_WORD_NS: f64 = 100.0;
/// An information set's echelon form: each row, each of its digits, and each pair of rows.
pub const SET_ROW_NS: f64 = 100.0;
pub const SET_DIGIT_NS: f64 = 2.0;
pub const SET_PAIR_NS: f64 = 5.0;
/// Weighing a candidate, beside its pass over the presses. That writes nothing, and so takes only this
/// share of a whole pass.
pub const CANDIDATE_NS: f64 = 4.0;
pub const WEIGHING_PASSES: f64 = 0.5;
/// Making a member of the kernel, for each of its passes.
pub const MEMBER_PASS_NS: f64 = 10.0;
/// Making a generator of a plain board takes as long as this many passes over it.
pub const CHASE_PASSES: f64 = 4.0;
/// A round is cut to about this long, where its windows allow.
pub const ROUND_NS: f64 = 200e6;

// Beliefs

/// One product of a convolution, in belief propagation.
pub const BELIEF_PRODUCT_NS: f64 = 3.0;
/// A window is searched to two presses if that takes no longer than this.
pub const DEEP_WINDOW_NS: f64 = 100e6;

// Residues

/// Moving one digit between a generator and a button's form.
pub const FORM_DIGIT_NS: f64 = 1.0;
/// Minimising a residue class: for each of its buttons, and each of its choices.
pub const CLASS_BUTTON_NS: f64 = 150.0;
pub const CLASS_CHOICE_NS: f64 = 0.25;
/// A button on its way through the splits, beside reducing its form.
pub const SPLIT_BUTTON_NS: f64 = 150.0;
