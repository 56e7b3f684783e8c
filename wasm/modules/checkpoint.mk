# Pickle files, joblib and PyTorch, and the dotted names inside any pickle.
checkpoint_EXPORTS := pickle_file torch
HOT += formats/torch/decode
