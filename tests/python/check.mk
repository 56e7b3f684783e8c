CHECKS += check-python

# The Python package: its types, and tests of the installed wheel that need no browser.
check-python:
	tests/python/install kernel $(BUILD)/python
	$(BUILD)/python/bin/python -m mypy --strict --cache-dir $(BUILD)/mypy js/python
	$(BUILD)/python/bin/python -m unittest discover --start-directory tests/python
