//! The tuned constants of policy: what runs when, and for how long. None of them can make an answer
//! wrong. The sizes that belong to one engine's inner loop stand at the top of that engine's file.
//!
//! *Work* is counted in nodes, or for the beam in expansions, so that choices do not depend on the
//! machine.

use std::ops::RangeInclusive;
use std::time::Duration;

/// Deepening, tuned on random 15-puzzles.
pub(crate) mod deepening {
    use super::*;

    /// How many times larger an iteration is than the last, until a board's own growth is seen: for
    /// an ordinary puzzle, for each push, and for each single move with twins or free cells.
    pub const ORDINARY_GROWTH: f64 = 6.0;
    pub const GROWTH_PER_PUSH: f64 = 3.0;
    pub const GROWTH_PER_MOVE: f64 = 2.2;
    /// A board's own growth is believed within this range, from an iteration of this many nodes on.
    pub const GROWTHS: RangeInclusive<f64> = 2.0..=12.0;
    pub const NODES_TO_LEARN_FROM: f64 = 1000.0;
    /// Tables are bought for at most this many iterations ahead, as a shorter solution may turn up.
    pub const ITERATIONS_FORESEEN: usize = 2;
    /// With less work than this, setting up a search on painted tables costs more than it saves.
    pub const LEAST_WORK_FOR_PAINTED_TABLES: f64 = 300.0;
    /// Solving for each solved board beats the general engine up to this many, half of which can be
    /// reached. Above this many cells in all, their estimates take too much memory.
    pub const MAX_SOLVED_BOARDS: usize = 1024;
    pub const MAX_CELLS_IN_ALL: usize = 20_000;
    /// With walls or costs, tables are built that have up to this many entries for each node foreseen.
    pub const VARIANT_ENTRIES_PER_NODE: f64 = 5.0;
}

/// When tables pay, measured on 8-puzzles and 15-puzzles.
pub(crate) mod planner {
    use super::*;

    /// The seconds that a node of the fast search takes on one core.
    pub const NODE_TIME: f64 = 30e-9;
    /// Under a time limit, a build starts only if it could take this many times as long.
    pub const TIME_MARGIN: f64 = 1.5;
    /// No tables cost fewer nodes, so for less work than this their costs are not even worked out.
    pub const LEAST_COST: f64 = 30_000.0;
    /// Larger tables take minutes to build, and gain little, as each look-up grows slower.
    pub const MAX_TABLE_BYTES: usize = 1 << 30;
    /// The table of every board costs about as much as this many bidirectional searches.
    pub const BOARDS_FOR_A_TABLE: usize = 40;
    /// About twice what each of its entries takes to build.
    pub const TIME_PER_ENTRY: Duration = Duration::from_nanos(100);
}

/// Large boards, tuned on random ones from 5x5 to 100x100.
pub(crate) mod large {
    /// The beam's first efforts. The first takes a few milliseconds, and the last about a second on
    /// two cores. The early ones leave a fair answer in case a limit cuts off the last.
    pub const EFFORTS: [u64; 3] = [QUICK, 30 * QUICK, 26_000_000];
    pub const QUICK: u64 = 20_000;
    /// More effort than this would take days.
    pub const MAX_EFFORT: u64 = 1 << 40;
    /// The expansions of IDA* that a board gets first, which take a few hundredths of a second. A
    /// node takes time in proportion to the side, so a board with a longer side than this gets fewer.
    pub const EXACT_EXPANSIONS: u64 = 1_000_000;
    pub const EXACT_SIDE: u64 = 8;
    /// An expansion of the general engine takes about as long as this many of the ordinary one.
    pub const GENERAL_EXPANSION_COST: u64 = 5;
    /// With walls or costs, the exact search gets so many expansions before the beams and after
    /// them, and the beams this many times less effort. Tuned on a tenth of the DevQuiz boards.
    pub const VARIANT_FIRST_EXPANSIONS: u64 = 5000;
    pub const VARIANT_EXPANSIONS: u64 = 300_000;
    pub const VARIANT_BEAM_COST: u64 = 10;
    /// With costs and no walls, the ordinary beam runs too, with this many times less effort.
    pub const ORDINARY_SHARE_WITH_COSTS: u64 = 3;
    /// More effort seldom makes a quick attempt this many times shorter.
    pub const MOST_GAIN_BY_EFFORT: usize = 4;
    /// Twins try other homes up to this many times. Each try's beam gets this effort for each move
    /// that it is likely to make, and all together get at most the last.
    pub const MAX_REMATCHES: u64 = 64;
    pub const REMATCH_EFFORT_PER_MOVE: u64 = 1000;
    pub const REMATCH_EFFORT: u64 = 9_000_000;
    /// A beam seldom makes more moves than this for each step that twins are from the nearest homes.
    pub const MOST_MOVES_PER_STEP: usize = 5;
    /// Beyond this Manhattan distance, that effort is too little to find better homes.
    pub const MAX_DISTANCE_TO_REMATCH: usize = 4000;
    /// While proving, one expansion of the beam is spent for about this many nodes of IDA*.
    pub const NODES_PER_EXPANSION: u64 = 64;
    /// That beam widens by at most this factor at a time, as a narrower one often does as well.
    pub const MOST_WIDENING: u64 = 8;
    /// While improving, a turn at the lower bound gets this share of the time of the beam's next
    /// turn. It gets more where there are pattern tables, as a proof is then in reach.
    pub const DEEPENING_SHARE: f64 = 0.04;
    pub const DEEPENING_SHARE_WITH_TABLES: f64 = 0.4;
    /// While improving, attempts go backwards and forwards by turns. Each has its direction, its
    /// most time as a multiple of the last attempt's, and its most as a share of the time left. Two
    /// in opposite directions beat one of twice the effort, so the first leaves time for another.
    pub const ATTEMPTS: [(bool, f64, f64); 2] = [(true, 8.0, 0.45), (false, 1.5, 0.85)];
    /// A puzzle with no more boards than this is proven unasked, since one table can hold them all.
    /// A 5x5's first row has 128 million.
    pub const MAX_EXACT_BOARDS: f64 = 2e8;
    /// The same above 25 cells, where nothing is cached. So many take about half a second.
    pub const MAX_EXACT_SPARSE_BOARDS: usize = 10_000_000;
}

/// Stages, tuned on random boards from 6x6 to 10x10.
pub(crate) mod stages {
    /// A breadth-first search places as many tiles at once as have no more boards than this.
    pub const MAX_BOARDS: usize = 2_000_000;
    /// With many twins, the expansions that go on a proof. They take a few hundredths of a second.
    pub const EXPANSIONS_WITH_TWINS: u64 = 200_000;
}

/// Long proofs, tuned on random 24-puzzles. A *cost* is a time, in nodes of a one-way search.
pub(crate) mod proof {
    use super::*;

    /// An iteration of this many nodes is worth the forecasts that plan it.
    pub const LONG_ITERATION: u64 = 10_000_000;
    /// Beams and forecasts add about this much to the time of the iterations.
    pub const OVERHEAD: f64 = 1.2;
    /// The beam inside an iteration is one board wide for this many of the iteration's nodes, which
    /// adds about a twentieth to it. A narrower beam than this seldom finds a shortest solution.
    pub const NODES_PER_BEAM_BOARD: u64 = 7000;
    pub const MIN_BEAM_WIDTH: u64 = 200;
    /// The cost of a node in each of the two searches that meet.
    pub const MARKING_COST: f64 = 1.9;
    pub const FOLLOWING_COST: f64 = 2.2;
    /// About one board is marked for this many nodes.
    pub const NODES_PER_MARK: f64 = 2.4;
    /// With the fewest bits for each mark, a quarter of all boards seem marked; with the most, 4%.
    pub const BITS_PER_MARK: [f64; 2] = [3.0, 8.0];
    /// The share of the free memory that marks may take.
    pub const ROOM_FOR_MARKS: f64 = 0.9;
    /// A forecast samples one more node a level for this much cost, and so takes a hundredth of it.
    pub const FORECAST_COST_PER_WIDTH: f64 = 1.5e6;
    pub const FORECAST_WIDTHS: (usize, usize) = (16, 512);
    /// The share of an iteration that is saved by tables for the start, and by choosing tilings.
    pub const SAVED_BY_THE_START: f64 = 0.7;
    pub const SAVED_BY_CHOOSING: f64 = 0.4;
    /// Other tilings seldom make a plan this many times cheaper.
    pub const MOST_GAIN_BY_CHOOSING: f64 = 2.0;
    /// The samples that choose tilings are sized to take under a tenth of the iteration.
    /// Narrower ones than these are too rough to choose by, and wider ones choose no better.
    pub const CHOOSING_COST_PER_WIDTH: f64 = 4e7;
    pub const CHOOSING_WIDTHS: RangeInclusive<usize> = 4..=128;
    /// Each view is compared with so many tilings, those with the highest estimates.
    pub const MEETING_SHORTLIST: usize = 10;
    pub const ONE_WAY_SHORTLIST: usize = 30;
    /// A one-way search is so much quicker to sample that its samples are this many times as wide.
    pub const ONE_WAY_WIDENING: usize = 32;
    /// The sample that cuts a proof into pieces is this wide for each piece, within a range.
    pub const WIDTH_PER_PIECE: usize = 32;
    pub const CUTTING_WIDTHS: (usize, usize) = (256, 2048);
    /// A solution two moves shorter makes every piece several times smaller, so the beam before a
    /// split is this many times as wide as usual.
    pub const WIDENING_FOR_A_SPLIT: u64 = 4;
}

/// Hints, marking and dealing, which ask about many boards near one another.
pub(crate) mod questions {
    /// Where no proof was asked for, a question about a large board gets about this many nodes.
    pub const FEW_NODES: u64 = 1_000_000;
    /// Setting up a search costs about as much as this many nodes.
    pub const NODES_PER_SEARCH: u64 = 1000;
    /// Boards are remembered until they have this many cells in all, which is a few megabytes.
    pub const REMEMBERED_CELLS: usize = 400_000;
    /// A hint takes about this many searches: the board's, and some of its neighbours'.
    pub const SEARCHES_PER_HINT: usize = 3;
    /// Unless a proof was asked for, listing one answer's wasted moves gets this many nodes, which
    /// is a few seconds. An answer of a million moves would otherwise take a million proofs.
    pub const NODES_FOR_WASTED_MOVES: u64 = 300_000_000;
}

/// Dealing boards, tuned on sizes from 3x3 to 10x10.
pub(crate) mod dealing {
    /// Above ten cells, a layer of boards is listed only up to about this many cells in all.
    pub const LISTED_CELLS: usize = 4_000_000;
    /// Out to these distances, rejection takes about 50 ms a board or less once it has its tables.
    /// A row has a limit on the narrow side, a limit on the cells, the distance in single moves,
    /// and the distance in pushes. A size goes by the first row whose limits it meets.
    pub const FARTHEST_UNIFORM: [(usize, usize, usize, usize); 10] = [
        (2, 12, 68, 32),
        (3, 12, 47, 28),
        (2, 14, 87, 30),
        (3, 15, 63, 27),
        (2, 16, 102, 22),
        (4, 16, 64, 23),
        (6, 36, 40, 14),
        (10, 100, 44, 12),
        (30, 900, 44, 5),
        (100, 10_000, 40, 0),
    ];
    /// With twins or free cells, and too many boards for one table, it gets this many times less far.
    pub const NEARER_WITH_TWINS: usize = 3;
    /// Rejection gives up after this many draws for one board. Within those distances that is next
    /// to impossible, but with twins or free cells nothing says beforehand where boards grow rare.
    pub const DRAWS: usize = 50_000;
    pub const DRAWS_WITH_TWINS: usize = 2000;
    /// The dealer gives up after this many tries in a row that give nothing new.
    pub const TRIES: usize = 300;
    /// With twins or free cells, climbing gets only this many of them, and wandering the rest.
    pub const CLIMBS: usize = 10;
    /// In pushes a shuffle takes seconds to solve, so this many tries start nearer the goal.
    pub const NEAR_STARTS: usize = 4;
    /// A try starts from the farthest-looking of some shuffles. So many failed tries double their
    /// number, up to this many times. Doubling sooner gives boards that heuristics find easier.
    pub const TRIES_PER_DOUBLING: usize = 4;
    pub const MOST_DOUBLINGS: usize = 15;
    /// The same on a large board where few tiles matter, as each shuffle takes far longer to judge.
    pub const SPARSE_DOUBLINGS: usize = 4;
    /// A board gets up to so many climbs with random moves, and the first has this many of them.
    pub const STRAYING_CLIMBS: usize = 40;
    pub const FIRST_STRAYS: usize = 4;
    /// The search that proves such a climb gets one part in so many of a question's few nodes.
    pub const PROBES_PER_BOARD: usize = 10;
    /// A climb ends after about this many steps in which it gets no farther than it has been.
    pub const STEPS_WITHOUT_GAIN: usize = 20_000;
    /// A wander ends after this many nodes of search, which is a few seconds.
    pub const NODES_FOR_A_WANDER: u64 = 100_000_000;
    /// With twins or free cells a shuffle may meet the goal, or look like an earlier one. After this
    /// many such shuffles in a row, no other is taken to exist.
    pub const REPEATED_SHUFFLES: usize = 10_000;
}
