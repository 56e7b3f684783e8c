# Byte strings and times as JS values.
values_EXPORTS := values
