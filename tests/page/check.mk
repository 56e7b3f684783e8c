CHECKS += check-converter

check-converter: $(NODE_MODULES) tests/page/$(NODE_MODULES)
	$(PYTHON) -c ''
	node --test --test-concurrency=1 tests/page/*.test.js
