# Reading deflated members by their chunk index, here and on workers.
chunks_EXPORTS := chunks
