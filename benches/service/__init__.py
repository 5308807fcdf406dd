"""Benchmarks and trials of the running service. A trial fails if what it shows does not hold."""
