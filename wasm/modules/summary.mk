# Statistics.
summary_EXPORTS := summary
HOT += analysis/numbers analysis/summary
