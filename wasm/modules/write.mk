# Headers and directories.
write_EXPORTS := writers
