# GGUF headers, and ggml's dequantisers.
gguf_EXPORTS := gguf
gguf_OBJECTS := $(BUILD)/wasm/ggml/quants.o

GGML := $(BUILD)/ggml
GGML_FLAGS := -isystem $(GGML)/include -isystem $(GGML)/src
C_FLAGS += $(GGML_FLAGS)

$(BUILD)/ggml-library: wasm/toolchain/fetch
	wasm/toolchain/fetch ggml $(GGML)
	touch $@

$(BUILD)/wasm/src/formats/gguf/types.o: $(BUILD)/ggml-library

$(BUILD)/wasm/ggml/quants.o: $(BUILD)/ggml-library $(BUILD)/libraries
	@mkdir -p $(@D)
	$(EMCC) $(GGML_FLAGS) $(WASM_FLAGS) -O3 -c $(GGML)/src/ggml-quants.c -o $@
