# The index of a sharded model.
shards_EXPORTS := shards
