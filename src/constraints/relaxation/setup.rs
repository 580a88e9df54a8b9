//! What is chosen before a relaxation is first solved.

use alloc::{vec, vec::Vec};
use core::cmp::Reverse;

use super::program::{Column, Program, Row};

/// So many of the longest inequalities are active from the start.
const LONG_ROWS: usize = 32;

/// Which rows are active from the start. The others wait until they are broken.
///
/// Those are the equations, but for any that only defines a number for waiting rows, and the longest
/// inequalities, which are the likeliest to be limits on totals.
pub(super) fn starting_rows(rows: &[Row], program: &Program) -> Vec<bool> {
    let mut starts = Vec::from_iter(rows.iter().map(Row::is_equation));
    let mut inequalities = Vec::from_iter((0..rows.len()).filter(|&row| !starts[row]));
    inequalities.sort_by_key(|&row| Reverse(rows[row].terms.len()));
    (inequalities.iter().take(LONG_ROWS)).for_each(|&row| starts[row] = true);
    let mut uses = vec![0_u32; program.columns.len()];
    for (row, _) in rows.iter().zip(&starts).filter(|(_, starts)| **starts) {
        row.terms.iter().for_each(|term| uses[term.0 as usize] += 1);
    }
    for (row, starts) in rows
        .iter()
        .zip(&mut starts)
        .filter(|(row, _)| row.is_equation())
    {
        let is_number = |column: u32| matches!(program.columns[column as usize], Column::Number(_));
        let mut numbers = row
            .terms
            .iter()
            .map(|term| term.0)
            .filter(|&column| is_number(column));
        if let (Some(number), None) = (numbers.next(), numbers.next()) {
            *starts = uses[number as usize] > 1 || program.is_cost(number);
        }
    }
    starts
}

/// For each column, a power of two that brings its weights near to the others in their rows.
pub(super) fn scales(rows: &[Row], columns: usize) -> Vec<f64> {
    let mut exponents = vec![0; columns];
    for _ in 0..4 {
        let mut extremes = vec![(i32::MAX, i32::MIN); columns];
        for row in rows {
            let size = |&(_, weight): &(u32, i64)| weight.unsigned_abs().ilog2() as i32;
            let scaled = row
                .terms
                .iter()
                .map(|term| size(term) + exponents[term.0 as usize]);
            let middle = (scaled.clone().min().unwrap_or(0) + scaled.max().unwrap_or(0)) / 2;
            for term in &row.terms {
                let (least, most) = &mut extremes[term.0 as usize];
                (*least, *most) = (
                    (size(term) - middle).min(*least),
                    (size(term) - middle).max(*most),
                );
            }
        }
        exponents = extremes
            .into_iter()
            .map(|(least, most)| -(least + most) / 2)
            .collect();
    }
    let power = |exponent: i32| f64::from_bits(((1023 + exponent.clamp(-60, 60)) as u64) << 52);
    exponents.into_iter().map(power).collect()
}
