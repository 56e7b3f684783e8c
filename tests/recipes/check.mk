CHECKS += check-recipes

check-recipes: $(NODE_MODULES) tests/recipes/$(NODE_MODULES)
	node --test tests/recipes/*.test.js
