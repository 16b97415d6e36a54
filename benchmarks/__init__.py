"""Timings. `python -m benchmarks --help` says how to run them, and docs/performance.md why."""
