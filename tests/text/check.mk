# What the builds of tests/native/check.mk need for the text module.
$(NATIVE)/src/formats/text/libraries.o: $(TEXT_CXX_INPUTS)
	@mkdir -p $(@D)
	@clang++-$(LLVM_VERSION) $(TEXT_CXX_FLAGS) $(NATIVE_FLAGS) $(INSTRUMENT) -c $< -o $@
