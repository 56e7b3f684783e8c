# The C, built natively under AddressSanitizer and UndefinedBehaviorSanitizer. Needs clang.
NATIVE := $(BUILD)/native
NATIVE_FLAGS := -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
INSTRUMENT := -fsanitize=fuzzer-no-link
FUZZ_TARGETS := $(patsubst tests/native/fuzz_%.c,%,$(wildcard tests/native/fuzz_*.c))
FUZZ_SECONDS := 600

# The suites whose calls into wasm are replayed, and the modules that they reach.
RECORDED := $(filter-out $(addprefix tests/,cli% docs% durability% http% save% sources% workers%),$(wildcard tests/*.test.js))
REPLAYED := $(filter-out plot,$(MODULES))

CHECKS += check-native
.PHONY: fuzz coverage

NATIVE_OBJECTS := $(patsubst %.c,$(NATIVE)/%.o,$(LIBRARY_SOURCES) tests/native/host.c) \
  $(patsubst %.cpp,$(NATIVE)/%.o,$(shell find src -name '*.cpp')) \
  $(LIBDEFLATE_FILES:%=$(NATIVE)/libdeflate/%.o) $(NATIVE)/libdeflate/x86/cpu_features.o \
  $(NATIVE)/libdeflate/arm/cpu_features.o $(ZLIB_FILES:%=$(NATIVE)/zlib/%.o)
NATIVE_LINK = clang++-$(LLVM_VERSION) $(NATIVE_FLAGS) -Wl,--wrap=malloc $(filter %.o,$^) -o $@

$(NATIVE)/%.o: %.c $(BUILD)/libraries
	@mkdir -p $(@D)
	@clang-$(LLVM_VERSION) $(C_FLAGS) -Wno-pass-failed -isystem $(BUILD)/zlib $(NATIVE_FLAGS) $(INSTRUMENT) -MMD -MP -c $< -o $@

$(NATIVE)/libdeflate/%.o: $(BUILD)/libraries
	@mkdir -p $(@D)
	@clang-$(LLVM_VERSION) $(NATIVE_FLAGS) -c $(LIBDEFLATE)/lib/$*.c -o $@

$(NATIVE)/zlib/%.o: $(BUILD)/libraries
	@mkdir -p $(@D)
	@clang-$(LLVM_VERSION) $(NATIVE_FLAGS) $(ZLIB_FLAGS) -c $(BUILD)/zlib/$*.c -o $@

native_exports = $($1_EXPORTS:%=$(NATIVE)/src/exports/%.o)

$(NATIVE)/replay-%: $$(call native_exports,$$*) $(NATIVE)/tests/native/replay.o $(NATIVE_OBJECTS)
	@$(NATIVE_LINK) -rdynamic

$(NATIVE)/fuzz-%: $(NATIVE)/tests/native/fuzz_%.o $(NATIVE_OBJECTS)
	@$(NATIVE_LINK) -fsanitize=fuzzer

# $(call run_fuzzers,CORPUS,FLAGS)
run_fuzzers = node tests/native/seeds.js $1 && for target in $(FUZZ_TARGETS); do \
  $(NATIVE)/fuzz-$$target -max_len=4096 -timeout=20 -artifact_prefix=$(NATIVE)/$$target- $2 $1/$$target 2>$(NATIVE)/$$target.log \
    || { tail -n 40 $(NATIVE)/$$target.log; exit 1; }; \
  echo "fuzz $$target: $$(tail -n 1 $(NATIVE)/$$target.log)"; \
done

check-native: $(REPLAYED:%=$(NATIVE)/replay-%) $(FUZZ_TARGETS:%=$(NATIVE)/fuzz-%)
	rm -rf $(NATIVE)/calls $(NATIVE)/corpus && mkdir $(NATIVE)/calls
	RECORD=$(NATIVE)/calls node --conditions=module --import ./tests/native/record.js --test --test-reporter=dot $(RECORDED)
	for module in $(REPLAYED); do $(NATIVE)/replay-$$module $(NATIVE)/calls/$$module-* || exit; done
	@$(call run_fuzzers,$(NATIVE)/corpus,-seed=1 -runs=30000)

# Keeps its corpus from run to run. A finding is saved in $(NATIVE).
fuzz: $(FUZZ_TARGETS:%=$(NATIVE)/fuzz-%)
	@$(call run_fuzzers,$(BUILD)/corpus,-max_total_time=$(FUZZ_SECONDS))

# Branch coverage: of the C by check-native, and of the JS by `npm test`. Needs llvm-cov.
coverage:
	rm -rf $(BUILD)/coverage/profiles
	LLVM_PROFILE_FILE=$(BUILD)/coverage/profiles/%m.profraw $(MAKE) --silent check-native \
	  NATIVE=$(BUILD)/coverage INSTRUMENT='$(INSTRUMENT) -fcoverage-mapping' NATIVE_FLAGS='-O1 -fsanitize=address -fprofile-instr-generate'
	llvm-profdata-$(LLVM_VERSION) merge $(BUILD)/coverage/profiles/* -o $(BUILD)/coverage/profile
	llvm-cov-$(LLVM_VERSION) report -instr-profile $(BUILD)/coverage/profile $(BUILD)/coverage/replay-read \
	  $(REPLAYED:%=-object $(BUILD)/coverage/replay-%) $(filter-out src/plot/%,$(wildcard src/*/))
	NODE_OPTIONS=--conditions=module node --test --experimental-test-coverage --test-reporter=spec tests/*.test.js | grep -E '^ℹ (file|js/|all files)'

-include $(shell find $(NATIVE) -name '*.d' 2>/dev/null)
