# Comparisons.
compare_EXPORTS := compare
HOT += analysis/compare
