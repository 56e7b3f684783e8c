# The tensors of an ONNX model.
onnx_EXPORTS := onnx
HOT += formats/onnx/decode
