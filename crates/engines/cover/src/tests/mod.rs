mod certificates;
mod classes;
mod matrices;
mod strategies;
