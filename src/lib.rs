pub mod budget;
pub mod puzzle;
pub mod solver;
