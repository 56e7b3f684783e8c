CHECKS += check-bundles check-viewer
OBSERVABLE_MODULES := examples/observable/$(NODE_MODULES)

$(OBSERVABLE_MODULES): examples/observable/package-lock.json
	cd $(<D) && npm ci --ignore-scripts --no-audit --no-fund

check-bundles: $(NODE_MODULES) $(BUILD)/viewer.js
	$(BUNDLE_NODE) $(BUILD)/node-bundle && diff --recursive --brief $(BUILD)/node-bundle js/built
	$(BUNDLE) js/viewer/libraries.js | cmp - $(BUNDLES)/libraries.js
	$(BUNDLE_VIEWER) | cmp - $(BUNDLES)/viewer.js

check-viewer: $(NODE_MODULES) $(OBSERVABLE_MODULES)
	node --test --test-concurrency=1 tests/viewer/*.test.js

.PHONY: notebooks bench-viewer

# Runs the example notebooks in real kernels, which it installs from conda-forge.
notebooks: $(NODE_MODULES)
	node --test --test-concurrency=1 tests/viewer/notebooks/*.test.js

bench-viewer: $(NODE_MODULES)
	node tests/viewer/bench.js
