pub mod budget;
pub mod play;
pub mod puzzle;
pub mod race;
pub mod solver;
