# Strings and records from JS values, and 4-bit packing: what every write may need.
input_EXPORTS := input
