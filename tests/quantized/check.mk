# What the lint and the builds of tests/native/check.mk need for ggml's dequantisers.
lint $(NATIVE)/src/formats/gguf/types.o: $(BUILD)/ggml-library

$(NATIVE)/ggml/quants.o: $(BUILD)/ggml-library
	@mkdir -p $(@D)
	@clang-$(LLVM_VERSION) $(GGML_FLAGS) $(NATIVE_FLAGS) -fvisibility=hidden -ffunction-sections -c $(GGML)/src/ggml-quants.c -o $@

# The linker must drop the quantisers, which call the rest of ggml.
NATIVE_PROGRAMS := $(REPLAYED:%=$(NATIVE)/replay-%) $(FUZZ_TARGETS:%=$(NATIVE)/fuzz-%)
$(NATIVE_PROGRAMS): $(NATIVE)/ggml/quants.o
$(NATIVE_PROGRAMS): private NATIVE_FLAGS += -Wl,--gc-sections
