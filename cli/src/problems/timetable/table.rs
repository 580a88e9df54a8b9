//! Rows of equal length in one allocation, which is quick to copy.

use std::ops::{Index, IndexMut};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table<T> {
    cells: Vec<T>,
    columns: usize,
}

impl<T: Clone> Table<T> {
    pub fn new(rows: usize, columns: usize, value: T) -> Self {
        let cells = vec![value; rows * columns];
        Self { cells, columns }
    }
}

impl<T> Index<usize> for Table<T> {
    type Output = [T];

    #[inline]
    fn index(&self, row: usize) -> &[T] {
        &self.cells[row * self.columns..][..self.columns]
    }
}

impl<T> IndexMut<usize> for Table<T> {
    #[inline]
    fn index_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.columns..][..self.columns]
    }
}
