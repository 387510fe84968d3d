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
