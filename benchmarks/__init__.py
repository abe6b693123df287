"""Each figure is measured beside its baseline, in the same run. See docs/performance.md."""
