//! The assignment problem: give each row of a square matrix its own column, at the least cost.

/// The best assignment.
pub struct Assignment {
    /// Each row's column.
    pub columns: Vec<usize>,
    pub cost: f32,
}

/// The Hungarian method: rows join one at a time, each by a shortest augmenting path.
pub fn assign(costs: &[Vec<f32>]) -> Assignment {
    let n = costs.len();
    let (mut row_prices, mut column_prices) = (vec![0.0; n], vec![0.0; n + 1]);
    // Column `n` is where the joining row stands until the path is found.
    let mut owners: Vec<Option<usize>> = vec![None; n + 1];
    for joining in 0..n {
        owners[n] = Some(joining);
        let (mut distances, mut before) = (vec![f32::INFINITY; n], vec![n; n]);
        let (mut is_reached, mut column) = (vec![false; n + 1], n);
        while let Some(row) = owners[column] {
            is_reached[column] = true;
            let mut nearest = None;
            for other in (0..n).filter(|&other| !is_reached[other]) {
                let distance = costs[row][other] - row_prices[row] - column_prices[other];
                if distance < distances[other] {
                    (distances[other], before[other]) = (distance, column);
                }
                if nearest.is_none_or(|it: usize| distances[other] < distances[it]) {
                    nearest = Some(other);
                }
            }
            column = nearest.expect("a column is still free");
            let step = distances[column];
            for other in 0..=n {
                match owners[other].filter(|_| is_reached[other]) {
                    Some(owner) => {
                        row_prices[owner] += step;
                        column_prices[other] -= step;
                    }
                    None => distances[other] -= step,
                }
            }
        }
        while column != n {
            owners[column] = owners[before[column]];
            column = before[column];
        }
    }
    let mut columns = vec![0; n];
    (0..n).for_each(|column| columns[owners[column].expect("every column is taken")] = column);
    let cost = costs.iter().zip(&columns).map(|(row, &column)| row[column]).sum();
    Assignment { columns, cost }
}

impl Assignment {
    /// For each row, how much more it would cost to give it another column.
    ///
    /// Any other assignment passes columns round a cycle of rows, so this is the cheapest cycle
    /// through each row, by Floyd and Warshall's method.
    pub fn margins(&self, costs: &[Vec<f32>]) -> Vec<f32> {
        let n = costs.len();
        let taking = |row: usize, from: usize| match row == from {
            true => f32::INFINITY,
            false => costs[row][self.columns[from]] - costs[from][self.columns[from]],
        };
        let mut paths: Vec<Vec<f32>> =
            (0..n).map(|row| (0..n).map(|from| taking(row, from)).collect()).collect();
        for via in 0..n {
            let onward = paths[via].clone();
            for path in &mut paths {
                let first = path[via];
                path.iter_mut()
                    .zip(&onward)
                    .for_each(|(cost, rest)| *cost = cost.min(first + rest));
            }
        }
        (0..n).map(|row| paths[row][row]).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn permutations(n: usize) -> Vec<Vec<usize>> {
        let digits = |code: usize| Vec::from_iter((0..n).map(|at| code / n.pow(at as u32) % n));
        let all = (0..n.pow(n as u32)).map(digits);
        all.filter(|columns| (0..n).all(|it| columns.contains(&it))).collect()
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn costs_and_margins_are_those_of_trying_everything(n in 2..6_usize, values: [i8; 25]) {
            let row = |at: usize| values[at * n..][..n].iter().map(|&it| f32::from(it / 8)).collect();
            let costs: Vec<Vec<f32>> = (0..n).map(row).collect();
            let all = permutations(n);
            let least = |is_allowed: &dyn Fn(&[usize]) -> bool| {
                let cost = |columns: &Vec<usize>| (0..n).map(|at| costs[at][columns[at]]).sum();
                all.iter().filter(|it| is_allowed(it)).map(cost).fold(f32::MAX, f32::min)
            };
            let best = assign(&costs);
            prop_assert!(all.contains(&best.columns));
            prop_assert_eq!(best.cost, least(&|_| true));
            for (row, margin) in best.margins(&costs).into_iter().enumerate() {
                prop_assert_eq!(best.cost + margin, least(&|it| it[row] != best.columns[row]));
            }
        }
    }
}
