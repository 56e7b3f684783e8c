# The order of shuffled batches.
shuffle_EXPORTS := shuffle
